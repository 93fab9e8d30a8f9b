"""The coach quotes no move that a table's `history` has taken out of its log."""

from typing import Any

from games import review

Json = dict[str, Any]


def reasons_within(reasons: Json, last_hidden: int) -> Json:
    """`forgotten` counts the moves that are left out."""
    forgotten = {step["move"] for step in reasons["events"] if step["move"] <= last_hidden}
    kept = [step for step in reasons["events"] if step["move"] not in forgotten]
    within = reasons | {"events": kept, "forgotten": len(forgotten)}
    if "reading" in reasons:
        reading = reasons_within(reasons["reading"], last_hidden)
        # Its sentences retell the asks.
        within["reading"] = reading | {"says": [], "text": ""} if reading["forgotten"] else reading
    return within


def hint_within(hint: Json, last_hidden: int) -> Json:
    reason = []
    for sentence in hint["says"]["reason"]:
        if not _quotes(sentence, last_hidden):
            reason.append(sentence)
        elif sentence["code"] == "hint_sure_by":
            sure = {"player": sentence["player"], "holding": sentence["holding"]}
            reason.append({"code": "hint_sure", **sure})
    return hint | {"says": hint["says"] | {"reason": reason}, "reason": review.in_words(reason)}


def _quotes(sentence: Json, last_hidden: int) -> bool:
    if "move" in sentence:  # It counts a player's asks, and gives the number of only the last.
        return bool(sentence["move"] <= last_hidden or (sentence["count"] > 1 and last_hidden > 0))
    return any(move <= last_hidden for move in sentence.get("moves", ()))
