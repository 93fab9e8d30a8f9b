"""The game that plays on the home page. Watching it stores nothing, and touches no table."""
