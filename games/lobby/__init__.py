"""The ways in: the home page and the lists of tables."""
