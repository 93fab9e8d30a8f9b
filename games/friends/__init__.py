"""Following players, and challenging them."""
