"""The rules pages and the FAQ: their examples and numbers. The prose is in templates/guide/."""
