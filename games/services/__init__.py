"""Every write, and the queries worth a name. Sockets, REST, pages, bots and clocks all come here."""
