"""Trains the engine's networks by self-play: `python -m scripts.train_network --help`."""
