"""Elo ratings."""

START = 1500
K = 20


def change(rating: int, opponent: int, score: float) -> int:
    """What a player gains, and so the opponent loses, for a ``score`` of 1, 0.5 or 0."""
    expected = 1 / (1 + 10 ** ((opponent - rating) / 400))
    return round(K * (score - expected))
