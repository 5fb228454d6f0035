"""Measurements, each a ratio or a figure from one run. docs/performance.md has the results."""
