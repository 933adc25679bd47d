"""A server for tic-tac-toe and Omok. Only ``rules`` and ``client`` are public; the rest is internal."""
