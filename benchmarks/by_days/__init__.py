"""What open games by days cost the rest of the site."""
