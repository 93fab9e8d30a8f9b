"""Transport for sockets: the hub, the relay, the guards and the database thread."""
