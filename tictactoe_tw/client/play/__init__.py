"""The clients for people: a game screen, and a line client for pipes, screen readers and dumb terminals."""
