"""Real servers, sockets and browsers for tests."""
