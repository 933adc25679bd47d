"""The text protocol."""
