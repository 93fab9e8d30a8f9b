"""Actions, the choice of them, and the events that they cause."""

from rest_framework import serializers

from games.api.serializers import Serializer, numbers, words
from games.models import MadeBy


def _holders(help_text: str) -> serializers.DictField:
    return serializers.DictField(
        child=serializers.IntegerField(), required=False, help_text=help_text
    )


class MoveSerializer(Serializer):
    type = serializers.ChoiceField(["ask", "claim", "pass"])
    target = serializers.IntegerField(required=False, help_text="The seat asked or passed to.")
    rank = serializers.CharField(required=False, help_text="For an ask by rank, such as `T`.")
    card = serializers.CharField(required=False, help_text="For an ask by card, such as `TD`.")
    holders = _holders("For a claim: each of the set's six cards, and its seat.")


class LegalAsksSerializer(Serializer):
    by = serializers.ChoiceField(["rank", "card"], help_text="The ask's field for what you want.")
    targets = numbers("Any of these seats may be asked…")
    wanted = words("…for any of these.")


class LegalClaimsSerializer(Serializer):
    groups = words("The sets that you may claim.")
    seats = numbers("The seats that a claim may name.")


class LegalPassesSerializer(Serializer):
    targets = numbers("The seats that you may pass to.")


class LegalSerializer(Serializer):
    ask = LegalAsksSerializer(required=False)
    claim = LegalClaimsSerializer(required=False)
    vars()["pass"] = LegalPassesSerializer(required=False)  # A keyword cannot be assigned to.


class EventSerializer(Serializer):
    """Which fields come with which `type` is on the WebSocket's page."""

    type = serializers.ChoiceField(
        ["dealt", "asked", "drew", "booked", "claimed", "passed", "ended"]
    )
    seat = serializers.IntegerField(required=False)
    target = serializers.IntegerField(required=False)
    made_by = serializers.ChoiceField(
        MadeBy.values, required=False, help_text="On a person's move that was made for them."
    )
    wanted = serializers.CharField(required=False)
    cards = words("Null if they are not yours to see.", required=False, allow_null=True)
    group = serializers.CharField(required=False)
    reason = serializers.CharField(required=False)
    count = serializers.IntegerField(required=False)
    lucky = serializers.BooleanField(required=False)
    named = _holders("Where a claim put each card.")
    actual = _holders("Where each card was.")
    outcome = serializers.ChoiceField(["right", "wrong", "cancelled"], required=False)
    team = serializers.IntegerField(required=False, allow_null=True)
    first = serializers.IntegerField(required=False)
    counts = numbers("Hand sizes, by seat.", required=False)
    pond = serializers.IntegerField(required=False)
    hands = serializers.ListField(
        child=words("Null for each hand but yours.", allow_null=True), required=False
    )
    scores = numbers("By seat.", required=False)
    winners = numbers("Seats.", required=False)
