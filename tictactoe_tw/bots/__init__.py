"""The built-in opponent."""
