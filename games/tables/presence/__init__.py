"""Who is at a table, and their comings and goings."""
