"""The game screen. ``state`` follows the server's lines, ``picture`` draws it, and ``app`` takes the keys."""
