"""What the packages above say to each other: commands, events and records, with the rules for text and time."""
