"""``tictactoe bench``: puts a server under load."""
