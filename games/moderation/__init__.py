"""Blocking, reporting, and the moderators' pages."""
