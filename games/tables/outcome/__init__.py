"""The end of a game: who won, storing it, and telling it."""
