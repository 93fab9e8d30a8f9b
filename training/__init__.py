"""The programs that fit the `hard` bots' weights. The site neither needs nor ships them."""
