"""A large club night as a round ends: `python -m benchmarks.night`."""
