"""Clubs, their nights and their ladders. docs/clubs.md describes them."""
