"""Elo ratings, leaderboards and players' pages."""
