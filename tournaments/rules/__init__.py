"""Points, ties and pairing, in plain Python. A player is a number; dice are an argument."""
