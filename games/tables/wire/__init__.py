"""What is sent about a table, over sockets and REST alike."""
