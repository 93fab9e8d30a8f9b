"""What a table sends, declared once. docs/socket.md explains each field.

mypy holds `presenting` to these types, and the API's schema and the scripts' types are made from
them. After a change, run `python -m tests.api.script_types`.
"""

from typing import Annotated, Any, Literal, NotRequired, Required, TypedDict

from games import models
from games.common.identities import Identity
from games.engine import VARIANTS
from games.tables.inputs import MOST_SEATS
from games.tables.registry import REGISTRY
from games.tables.wire.fields import Settings

Seat = Annotated[int, range(MOST_SEATS)]
AskBy = Literal["rank", "card"]
BySeat = Annotated[list[int], "By seat."]
Counts = Annotated[list[int], "Hand sizes, by seat."]


class Move(TypedDict):
    type: Literal["ask", "claim", "pass"]
    target: NotRequired[Annotated[int, "The seat asked or passed to."]]
    rank: NotRequired[Annotated[str, "For an ask by rank, such as `T`."]]
    card: NotRequired[Annotated[str, "For an ask by card, such as `TD`."]]
    holders: NotRequired[
        Annotated[dict[str, int], "For a claim: each of the set's six cards, and its seat."]
    ]


class LegalAsks(TypedDict):
    by: Annotated[AskBy, "The ask's field for what you want."]
    targets: Annotated[list[int], "Any of these seats may be asked…"]
    wanted: Annotated[list[str], "…for any of these."]


class LegalClaims(TypedDict):
    groups: Annotated[list[str], "The sets that you may claim."]
    seats: Annotated[list[int], "The seats that a claim may name."]


class LegalPasses(TypedDict):
    targets: Annotated[list[int], "The seats that you may pass to."]


Legal = TypedDict(
    "Legal", {"ask": LegalAsks, "claim": LegalClaims, "pass": LegalPasses}, total=False
)


class Event(TypedDict, total=False):
    """Which fields come with which `type` is on the WebSocket's page."""

    type: Required[Literal["dealt", "asked", "drew", "booked", "claimed", "passed", "ended"]]
    seat: int
    target: int
    made_by: Annotated[str, models.MadeBy.values, "On a person's move that was made for them."]
    wanted: str
    cards: Annotated[list[str] | None, "Null if they are not yours to see."]
    group: str
    reason: str
    count: int
    lucky: bool
    named: Annotated[dict[str, int], "Where a claim put each card."]
    actual: Annotated[dict[str, int], "Where each card was."]
    outcome: Literal["right", "wrong", "cancelled"]
    team: int | None
    first: int
    counts: Counts
    pond: int
    hands: list[Annotated[list[str] | None, "Null for each hand but yours."]]
    scores: BySeat
    winners: Annotated[list[int], "Seats."]


class VerdictReason(TypedDict):
    code: str
    seats: Annotated[list[int], "The seats that it is about."]
    text: str


class Verdict(TypedDict):
    winners: Annotated[list[int], "The seats that won, or share the win."]
    by_cards: Annotated[bool, "The score alone would name the same winners."]
    headline: Annotated[str, "At a table, it speaks to you."]
    summary: Annotated[str, "Who won, in a sentence."]
    reasons: Annotated[list[VerdictReason], "All that the score does not say."]
    text: Annotated[str, "The summary, then the reasons."]
    notes: Annotated[list[str], "By seat: words to put by a name."]
    order: Annotated[list[int], "The seats from first to last."]


class Ended(TypedDict):
    ending: Annotated[str, models.Ending.values]
    cause: Annotated[str | None, models.Cause.values, "If no player's."]
    voided: Annotated[bool, "An operator took back its ratings."]
    verdict: Verdict


class SeatOutcome(TypedDict):
    score: int
    outcome: Annotated[str, models.Outcome.values]
    leaver: Annotated[bool, "Placed below all who stayed."]
    departure: Annotated[str | None, models.Departure.values]
    left_order: Annotated[int, "Of two leavers, the higher is placed above."]
    capped: Annotated[bool, "Most moves were made for them: no rating gained."]
    took_over: Annotated[bool, "Took a bot's seat in mid-game, unrated."]
    forfeited: Annotated[bool, "At a club night, their side resigned or never came."]


class RatingChange(TypedDict):
    before: int
    after: int


class SeatResult(SeatOutcome):
    rating: RatingChange | None


class Result(Ended):
    players: list[SeatResult]


class RatingWarning(TypedDict):
    code: Literal["at_risk", "capped"]
    text: str


class Named(TypedDict):
    name: str


class Awaited(Named):
    face: Annotated[str | None, models.Face.values, "If one is kept for them too."]


class SeatedPlayer(Identity):
    stand_in: Annotated[bool, "A bot is holding this person's seat."]
    resigned: bool
    busy: Annotated[bool, "Another game of theirs keeps this one from starting."]
    face: Annotated[str | None, models.Face.values, "If this person chose one."]
    added_by: Annotated[Seat | None, "The seat of the account under which they play, if another's."]
    own_device: Annotated[bool, "They were added, and play on a second device of that account."]


class Book(TypedDict):
    group: str
    owner: Annotated[Seat | None, "A seat, or in team games a team; null if cancelled."]


class Group(TypedDict):
    id: str
    name: str
    member: str
    phrase: Annotated[str, "As it stands in a sentence: “the kings”."]
    one: Annotated[str | None, "Any one card of a rank: “a king”. Null for other groups."]
    cards: list[str]


class CardWords(TypedDict):
    name: str
    phrase: str
    short: Annotated[str, "Without its suit or family: “jack”, “Mrs”."]


class Rules(TypedDict):
    title: str
    teams: bool
    sides: BySeat
    has_pond: bool
    has_points: bool
    ask: AskBy
    in_words: list[str]
    book_words: tuple[str, str]
    score_unit: Literal["point", "book", "family", "trick", "set"]
    miss_phrase: str
    deck: str
    groups: list[Group]
    cards: dict[str, CardWords]


RematchOffer = Literal["join", "waiting", "playing", "watch"]


class SeatRating(TypedDict):
    value: Annotated[int, "Among people or, until they have such a rating, against bots."]
    provisional: bool


class NoSeat(TypedDict):
    code: Annotated[str, "As the refusal would have it."]
    detail: str


class PauseRequest(TypedDict):
    by: Annotated[list[int], "The seat that asked, then those that have agreed."]
    waiting_for: Annotated[list[int], "The seats that have yet to agree."]


class Paused(TypedDict):
    by: Annotated[list[int], "The seat that asked, then any that agreed. None if it paused itself."]
    waiting_for: Annotated[list[int], "If it paused itself: the seats whose people were away."]
    since: Annotated[int, "In milliseconds since 1970."]
    seconds_left: Annotated[int | None, "What the turn will have. Null for a whole one."]


class SeatRequest(TypedDict):
    id: int
    seat: int
    name: Annotated[str, "Who asks for it."]
    given: Annotated[bool, "The table agreed, and the seat is theirs."]
    may_agree: Annotated[bool, "You can send `give-seat` for it."]


class TableFields(TypedDict):
    id: str
    variant: Annotated[str, list(VARIANTS)]
    seats: int
    options: dict[str, Any]
    players: Annotated[list[SeatedPlayer | None], "By seat; null for a free one."]
    ratings: Annotated[list[SeatRating | None], "By seat, until the start; null for the unrated."]
    origin: Annotated[str, models.Origin.values, "Only a person's table has a host."]
    host: Seat | None
    device_seats: Annotated[list[int], "The seats played on your device. `seat` is one of them."]
    private: bool
    turn_seconds: int | None
    history: Annotated[str, models.History.values]
    pace: Annotated[str, models.Pace.values]
    rated: Annotated[bool, "Whether the game counts, as things stand."]
    pool: Annotated[str, models.Pool.values]
    unrated_reason: str | None
    practice: Annotated[bool, "It began from a replay's position."]
    coach: Annotated[bool, "You may use the coach here."]
    result: Result | None
    paused: Annotated[Paused | None, "Nothing moves until a player sends `resume`."]
    seat_requests: Annotated[list[SeatRequest], "Guests' seats that have been asked for, in play."]
    pause_request: Annotated[PauseRequest | None, "The game goes on until all have agreed."]
    settings: Annotated[
        dict[str, Any], Settings, "As the host chose them, and as `settings` takes them."
    ]
    turn_seconds_if_joined: Annotated[int | None, "The clock, if people take the free seats."]
    reserved: Annotated[list[Awaited | None], "By seat: whom a free seat is reserved for."]
    reserved_seat: Annotated[Seat | None, "The one that is reserved for you."]
    removed: Annotated[list[Named], "Whom `readmit` can let back; for the host only."]
    starts_itself: Annotated[bool, "As soon as everyone is seated and present."]
    appear_by: Annotated[
        int | None, "When it is called off unless all have come, in milliseconds since 1970."
    ]
    no_seat: Annotated[NoSeat | None, "Why you may not have a seat that others could take."]
    may_challenge: Annotated[list[int], "Once the game is over: the seats that you may challenge."]
    rematch: Annotated[str | None, "Its id."]
    rematch_offer: Annotated[
        RematchOffer | None, "You can join it, are waiting or playing at it, or can only watch."
    ]


class Progress(TypedDict):
    seq: Annotated[int, "Rises by one with each stored change."]
    status: Annotated[str, models.Status.values]


class Seats(TypedDict):
    seat: Annotated[Seat | None, "Yours; null for a spectator."]
    turn: Annotated[Seat | None, "Null unless the game is in play."]


class Table(Progress, Seats, TableFields):
    """A table in a list."""

    your_turn: Annotated[bool, "The game is waiting for your move."]


class Cards(Seats):
    """From the engine."""

    hand: Annotated[list[str], "Your cards."]
    counts: Counts
    scores: BySeat
    pond: Annotated[int, "How many cards it has."]
    books: list[Book]
    winners: Annotated[list[int], "Seats, once the game is over."]
    asks_left: Annotated[int | None, "Until a stalled game ends."]
    legal: Annotated[Legal, "The moves that you may make now."]


class Clock(TypedDict):
    deadline: Annotated[int | None, "In milliseconds since 1970."]
    now: Annotated[int, "The server's time, in the same unit."]


class PositionFields(Progress, Cards, Clock):
    moves: Annotated[int, "How many actions have been played."]
    rating_warning: Annotated[RatingWarning | None, "Moves have been made for you."]
    can: Annotated[list[Annotated[str, REGISTRY.keys()]], "The commands that you may send now."]


class AskableField(TypedDict):
    askable: Annotated[LegalAsks | None, "What `legal` would let you ask, were it your turn."]


class PaceFields(TypedDict):
    tempo: Annotated[float, "How many times sooner than `pace` says a bot follows the last move."]
    skipping: Annotated[bool, "After `skip`: bots move at once, until a person's turn."]


class OutsiderFields(TypedDict, total=False):
    no_seat: NoSeat | None
    reserved_seat: int | None
    can: list[str]


class RulesField(TypedDict):
    rules: Annotated[Rules, "Names and labels for this game's cards and sets."]


class View(TableFields, PositionFields, AskableField, PaceFields, RulesField):
    log: Annotated[list[Event], "Past events, as far back as `history` allows."]
    present: Annotated[list[int], "The seats whose people are there."]
    phrases: Annotated[dict[str, str], "For `say`, by id."]
