"""Live tables: the sockets, the hub that feeds them, and the runner for bots and clocks."""
