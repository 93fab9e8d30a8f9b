"""Games that were played elsewhere: checking, importing, sharing and deleting them."""
