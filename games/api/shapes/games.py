from rest_framework import serializers

from games.api.shapes.common import (
    VARIANT_NAMES,
    Identity,
    Paging,
    Shape,
    numbers,
    words,
)
from games.api.shapes.moves import Move
from games.api.shapes.results import Ended, SeatOutcome, Verdict
from games.models import MadeBy, Pool
from games.services.archive import RESULTS


class GameFilters(Shape):
    variant = serializers.ChoiceField(VARIANT_NAMES, required=False)
    result = serializers.ChoiceField(
        RESULTS, required=False, help_text="The player's; with no player, how the game came out."
    )
    rated = serializers.BooleanField(required=False)
    since = serializers.DateField(required=False, help_text="The first day, in UTC.")
    until = serializers.DateField(required=False, help_text="The last day, in UTC.")


class GameQuery(Paging, GameFilters):
    player = serializers.CharField(required=False, help_text="A username, in any letter case.")


class GamePlayer(Identity, SeatOutcome):
    seat = serializers.IntegerField()


class Game(Ended):
    id = serializers.CharField(help_text="The same as its table's.")
    variant = serializers.ChoiceField(VARIANT_NAMES)
    options = serializers.DictField()
    players = GamePlayer(many=True)
    started_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField()
    moves = serializers.IntegerField()
    rated = serializers.BooleanField()
    pool = serializers.ChoiceField(Pool.values)
    private = serializers.BooleanField()
    assisted = serializers.BooleanField(help_text="Coached, or begun from a replay.")
    leavers = numbers("The seats of those who left.")


class PlayedMove(Move):
    seat = serializers.IntegerField()
    by = serializers.ChoiceField(MadeBy.values)
    at = serializers.DateTimeField()


class FinalScore(Shape):
    scores = numbers("By seat.")
    winners = numbers("By the cards alone, and empty if they were not played out. See `verdict`.")


class Replay(Game):
    format = serializers.IntegerField()
    rules_version = serializers.IntegerField()
    first = serializers.IntegerField(help_text="The seat that moved first.")
    hands = serializers.ListField(child=words("A hand."), help_text="The deal, by seat.")
    pond = words("In drawing order.")
    actions = PlayedMove(many=True)
    result = FinalScore()


class Cell(Shape):
    subject = serializers.CharField(help_text="A rank or a card.")
    seat = serializers.IntegerField()


class Remark(Shape):
    kind = serializers.CharField()
    tone = serializers.ChoiceField(["good", "note", "lapse"])
    text = serializers.CharField()
    since = serializers.IntegerField(allow_null=True, help_text="The move it was knowable from.")
    cell = Cell(allow_null=True, help_text="Whose holding of what the remark is about.")


class ReviewedMove(Shape):
    move = serializers.IntegerField(help_text="Counts from 1.")
    seat = serializers.IntegerField()
    type = serializers.ChoiceField(["ask", "claim", "pass"])
    by = serializers.ChoiceField(MadeBy.values)
    chance = serializers.FloatField(allow_null=True, help_text="Of success, as the mover knew it.")
    success = serializers.BooleanField(allow_null=True)
    scores = numbers("By seat, after the move.")
    remarks = Remark(many=True)


class Skill(Shape):
    hits = serializers.IntegerField()
    expected_hits = serializers.FloatField()
    luck = serializers.FloatField(allow_null=True, help_text="Hits beyond those expected.")
    sure_offered = serializers.IntegerField(help_text="Cards that were there for certain.")
    sure_taken = serializers.IntegerField()
    memory = serializers.FloatField(allow_null=True, help_text="The share of those taken.")


class ReviewedPlayer(Skill):
    seat = serializers.IntegerField()
    name = serializers.CharField()
    asks = serializers.IntegerField()
    moments = numbers("The moves most worth a look.")


class Review(Shape):
    id = serializers.CharField()
    version = serializers.IntegerField()
    verdict = Verdict()
    moves = ReviewedMove(many=True)
    players = ReviewedPlayer(many=True)
