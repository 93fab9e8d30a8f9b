"""Who is online, and calling them on whichever page they have open."""
