"""Players' own notebooks: their marks during a game, and how true those were."""
