"""Puzzles from real positions. Workers import this package, so it must not import Django."""
