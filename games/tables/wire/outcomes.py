"""How a game came out, which a table, a replay and a review all say in the same way."""

from rest_framework import serializers

from games.api.serializers import Serializer, numbers
from games.models import Cause, Departure, Ending, Outcome


class VerdictReasonSerializer(Serializer):
    code = serializers.CharField()
    seats = numbers("The seats that it is about.")
    text = serializers.CharField()


class VerdictSerializer(Serializer):
    winners = numbers("The seats that won, or share the win.")
    by_cards = serializers.BooleanField(help_text="The score alone would name the same winners.")
    headline = serializers.CharField(help_text="At a table, it speaks to you.")
    summary = serializers.CharField(help_text="Who won, in a sentence.")
    reasons = VerdictReasonSerializer(many=True, help_text="All that the score does not say.")
    text = serializers.CharField(help_text="The summary, then the reasons.")
    notes = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        help_text="By seat: words to put by a name.",
    )
    order = numbers("The seats from first to last.")


class EndedSerializer(Serializer):
    ending = serializers.ChoiceField(Ending.values)
    cause = serializers.ChoiceField(Cause.values, allow_null=True, help_text="If no player's.")
    voided = serializers.BooleanField(help_text="An operator took back its ratings.")
    verdict = VerdictSerializer()


class SeatOutcomeSerializer(Serializer):
    score = serializers.IntegerField()
    outcome = serializers.ChoiceField(Outcome.values)
    leaver = serializers.BooleanField(help_text="Placed below all who stayed.")
    departure = serializers.ChoiceField(Departure.values, allow_null=True)
    left_order = serializers.IntegerField(help_text="Of two leavers, the higher is placed above.")
    capped = serializers.BooleanField(help_text="Most moves were made for them: no rating gained.")
    took_over = serializers.BooleanField(help_text="Took a bot's seat in mid-game, unrated.")
