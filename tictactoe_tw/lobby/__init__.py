"""Who is here, who waits and where the games are, for one node or many."""
