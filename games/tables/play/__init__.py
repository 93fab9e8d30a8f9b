"""Moves, from people, bots and clocks."""
