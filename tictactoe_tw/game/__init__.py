"""What is played: terms, the clock, rounds and the outcome. All are values, and none knows who plays or where."""
