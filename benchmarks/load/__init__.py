"""Real Russian Fish over signed-in sockets, on loopback. docs/figures.md has the method."""
