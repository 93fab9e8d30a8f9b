"""The REST API. Each view parses, calls a service or a query, and renders."""
