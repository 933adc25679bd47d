"""Players, the lobby and the tables: all of the logic and none of the I/O."""
