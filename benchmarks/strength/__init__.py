"""How strong the engine and its levels are: `python -m benchmarks.strength --help`."""
