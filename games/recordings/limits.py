"""How large a recorded game may be, and how many of them."""

from accounts.limits import RateLimit

MAX_KILOBYTES = 200
MAX_BYTES = MAX_KILOBYTES * 1024
MAX_MOVES = 1000
MAX_GAMES = 500  # for one person

#: The recorder checks after every entry, and a club's scorers may share an address.
CHECKS = RateLimit("sheet-checks", uses=600, seconds=60)
IMPORTS = RateLimit("imports", uses=60, seconds=3600)
