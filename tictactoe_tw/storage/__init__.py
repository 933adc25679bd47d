"""Accounts, ratings and games in SQLite or PostgreSQL."""
