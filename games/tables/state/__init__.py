"""A table as it is stored, and as a value."""
