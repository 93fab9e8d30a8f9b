"""Reviews, the grid of what could be known, the coach, and playing on from a replay."""
