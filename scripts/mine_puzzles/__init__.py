"""Mines puzzles from self-play, and proves every verdict."""
