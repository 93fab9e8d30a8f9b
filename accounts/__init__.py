"""Who is playing: accounts, guests and API tokens. Nothing here imports `games`."""
