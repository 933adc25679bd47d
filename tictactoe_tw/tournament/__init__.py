"""Tournaments as values: who plays whom, and who leads. It knows no socket, no node and no clock."""
