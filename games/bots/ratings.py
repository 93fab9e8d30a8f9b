"""Each level's fixed rating."""

_UNFITTED = {"easy": 1200.0, "medium": 1500.0, "hard": 1700.0}


def bot_rating(variant_name: str, level: str) -> float:
    return _UNFITTED[level]
