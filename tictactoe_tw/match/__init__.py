"""``tictactoe match``: bots play each other on this machine, by the server's own rules and standings."""
