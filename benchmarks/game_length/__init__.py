"""How long a game against bots lasts for its one player, and how many taps it takes."""
