"""Slow references that share no code with the deduction. The tests use them too."""
