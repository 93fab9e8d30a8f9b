"""The programs that fit the site's weights and ratings. The site neither needs nor ships them."""
