"""A game being played: its seats, its timer, its audience, and the journal that stores each step."""
