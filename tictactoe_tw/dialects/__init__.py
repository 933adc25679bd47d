"""Codecs between bytes and commands and events. Each connection has one, and none does any I/O."""
