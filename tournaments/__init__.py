"""Arenas and Swiss events. See docs/tournaments.md."""
