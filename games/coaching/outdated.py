"""A review stored by an earlier version, in the form that today's readers expect."""

from typing import Any

from games.review.wording import QUOTED

Json = dict[str, Any]


def with_every_field(stored: Json) -> Json:
    """Version 1 read no habits, judged no choices, had no chart, and kept its remarks as text."""
    seats = [player["seat"] for player in stored["players"]]

    def move(old: Json) -> Json:
        unjudged = {"likely": old["chance"], "better": None, "cost": 0, "win_chance": None}
        remarks = [
            {"says": [{"code": QUOTED, "text": remark["text"]}], "reveals": seats} | remark
            for remark in old["remarks"]
        ]
        return unjudged | old | {"remarks": remarks}

    players = [
        {"accuracy": None, "likely_hits": old["expected_hits"]} | old for old in stored["players"]
    ]
    return {
        "win_chance": None,
        **stored,
        "moves": [*map(move, stored["moves"])],
        "players": players,
    }
