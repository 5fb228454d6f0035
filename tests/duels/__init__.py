"""A small app that builds on `core` and `games` from outside, as a tournament would."""
