"""Score sheets: team games written down by someone who saw no hand.

Every card ends in a claim or in `hands_at_end`, so the asks and claims give back the deal.
"""

from .checking import Checked, check_sheet, game_from_json
from .reading import Entry, Sheet, is_sheet, player_names, sheet_from_json, sheet_to_json
from .refusals import Contradiction, Unplaced

__all__ = [
    "Checked",
    "Contradiction",
    "Entry",
    "Sheet",
    "Unplaced",
    "check_sheet",
    "game_from_json",
    "is_sheet",
    "player_names",
    "sheet_from_json",
    "sheet_to_json",
]
