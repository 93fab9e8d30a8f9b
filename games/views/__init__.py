"""Pages: each parses its request, calls a service or a query, and renders."""
