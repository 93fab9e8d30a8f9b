"""Every write, and the queries worth a name: for sockets, REST, pages, bots and clocks alike."""
