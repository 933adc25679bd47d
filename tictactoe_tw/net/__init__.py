"""Sockets: framing, limits and listening."""
