"""A library for writing bots."""
