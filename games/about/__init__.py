"""What the site says of itself: privacy, contact and robots.txt."""
