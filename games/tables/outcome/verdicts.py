"""A stored result in words. Every page and every answer of the API that tells one calls `tell`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.wording import translated
from games.engine import Rules, messages
from games.models import Cause, Departure, Ending, Outcome
from games.tables.outcome import results
from games.tables.outcome.results import VOIDED
from games.tables.wire.types import RatingWarning, Verdict, VerdictReason


def tell(
    rules: Rules, result: Mapping[str, Any], names: Sequence[str], you: int | None = None
) -> Verdict:
    """`result` is as `results.stored` gives it. Only the headline depends on `you`."""
    told = _Telling(rules, result, names)
    summary = told.summary()
    reasons = [
        VerdictReason(code=code, seats=seats, text=text) for code, seats, text in told.reasons()
    ]
    return {
        "winners": told.winners,
        "by_cards": told.by_cards,
        "headline": told.headline(you),
        "summary": summary,
        "reasons": reasons,
        "text": " ".join([summary, *(reason["text"] for reason in reasons)]),
        "notes": [_note(player) for player in told.players],
        "order": told.order(),
    }


def outcome_word(outcome: str) -> str:
    """How a game went for one player, for a badge."""
    return {"win": _("Won"), "tie": _("Tied"), "loss": _("Lost")}[outcome]


def rating_warning(*, capped: bool, teams: bool) -> RatingWarning:
    """Both costs of being away from a rated game. Its text is a message, yet to be translated."""
    if teams and capped:
        text = messages.gettext(
            "If a bot has your seat at the end, you lose even if your team wins. "
            "Your rating cannot rise until you have made half of your moves yourself."
        )
    elif teams:
        text = messages.gettext(
            "If a bot has your seat at the end, you lose even if your team wins. "
            "If most of your moves are made for you, your rating cannot rise."
        )
    elif capped:
        text = messages.gettext(
            "If a bot has your seat at the end, you lose whatever the score. "
            "Your rating cannot rise until you have made half of your moves yourself."
        )
    else:
        text = messages.gettext(
            "If a bot has your seat at the end, you lose whatever the score. "
            "If most of your moves are made for you, your rating cannot rise."
        )
    return {"code": "capped" if capped else "at_risk", "text": text}


@dataclass(frozen=True)
class _Telling:
    rules: Rules
    result: Mapping[str, Any]
    names: Sequence[str]

    @property
    def players(self) -> Sequence[Mapping[str, Any]]:
        players: Sequence[Mapping[str, Any]] = self.result["players"]
        return players

    @property
    def winners(self) -> list[int]:
        return results.winners(self.result)

    @property
    def tied(self) -> bool:
        return bool(self._seats(outcome=Outcome.TIE))

    @property
    def played_out(self) -> bool:
        return self.result["ending"] not in (Ending.RESIGNATION, Ending.ABANDONED)

    @property
    def by_cards(self) -> bool:
        """The game was played out, and its winners are those whom the score alone would name."""
        best = self._seats(score=max(player["score"] for player in self.players))
        sides = [set(map(self.rules.side, seats)) for seats in (best, self.winners)]
        return self.played_out and sides[0] == sides[1] and not self.by_forfeit

    @property
    def by_forfeit(self) -> bool:
        """At a club night, every side but the winners' gave the game up."""
        return len({self.rules.side(seat) for seat in self._seats(forfeited=False)}) == 1

    def headline(self, you: int | None) -> str:
        mine = {} if you is None else self.players[you]
        if mine.get("outcome") == Outcome.WIN:
            return _("Your team won!") if self.rules.teams else _("You won!")
        if mine.get("departure") == Departure.RESIGNED:
            return _("You resigned")
        if mine.get("departure") == Departure.ABSENT:
            return _("You missed this game")
        if mine.get("leaver") and mine["outcome"] == Outcome.LOSS:
            return _("You left the game")
        if not self.winners:
            closed = self.result["cause"] == Cause.CLOSED
            return _("Table closed") if closed else _("Game abandoned")
        if not self.tied:
            if self.rules.teams:
                return _("Blue team won") if self._winning_team else _("Orange team won")
            sentence = ngettext("%(names)s won", "%(names)s won", len(self.winners))
            return sentence % {"names": self._names(self.winners)}
        if self.rules.teams or len(self.winners) == self.rules.seats:
            return _("It’s a tie!")
        return _("A tie: %(names)s") % {"names": self._names(self.winners)}

    def summary(self) -> str:
        """Who won, with the score if that is why."""
        if not self.winners:
            return _("It counts as a tie.") if self.tied else _("Nobody won.")
        return self._team_summary() if self.rules.teams else self._player_summary()

    def reasons(self) -> Iterator[tuple[str, list[int], str]]:
        """All that the score does not say: a code, the seats concerned, and a sentence."""
        ending, cause = self.result["ending"], self.result["cause"]
        if ending == Ending.DECIDED and self.by_cards:
            yield ending, [], _("The other team could no longer catch up.")
        if ending == Ending.STALLED:
            yield ending, [], _("The game was going nowhere, so it was scored as it stood.")
        if cause == Cause.EXPIRED:
            yield cause, [], _("The game expired, since nobody had moved for a week.")
        if cause == Cause.CLOSED:
            yield cause, [], _("The site’s operator closed the table.")
        yield from self._departures()
        if self.by_forfeit and self.played_out:
            yield "forfeit", [], _("What bots score after a forfeit does not count.")
        elif self.played_out and self.winners and not self.by_cards:
            yield "overruled", [], _("Whoever leaves is placed below the rest, whatever the score.")
        yield from self._about_ratings()

    def _departures(self) -> Iterator[tuple[str, list[int], str]]:
        if seats := self._seats(departure=Departure.ABSENT):
            text = ngettext("%(names)s never came.", "%(names)s never came.", len(seats))
            yield self._about("absent", seats, text)
        resigned = self._seats(departure=Departure.RESIGNED)
        if seats := sorted(resigned, key=lambda seat: self.players[seat]["left_order"]):
            text = ngettext("%(names)s resigned.", "%(names)s resigned.", len(seats))
            yield self._about("resigned", seats, text)
        if seats := self._seats(departure=Departure.AWAY, leaver=True):
            text = ngettext(
                "%(names)s was away at the end, which in a rated game counts as leaving.",
                "%(names)s were away at the end, which in a rated game counts as leaving.",
                len(seats),
            )
            yield self._about("away", seats, text)
        if seats := self._seats(departure=Departure.AWAY, leaver=False):
            text = ngettext(
                "A bot finished the game for %(names)s.",
                "Bots finished the game for %(names)s.",
                len(seats),
            )
            yield self._about("stand_in", seats, text)
        # Games from before departures were stored say only that someone left.
        if seats := self._seats(departure=Departure.EXPIRED) or self._seats(
            departure=None, leaver=True
        ):
            text = ngettext("%(names)s left the game.", "%(names)s left the game.", len(seats))
            yield self._about("left", seats, text)

    def _about_ratings(self) -> Iterator[tuple[str, list[int], str]]:
        if seats := self._seats(took_over=True):
            text = ngettext(
                "%(names)s took over from a bot, and played unrated.",
                "%(names)s took over from bots, and played unrated.",
                len(seats),
            )
            yield self._about("took_over", seats, text)
        if self.result["voided"]:
            yield "voided", [], translated(VOIDED)
        elif seats := self._seats(capped=True, leaver=False):
            text = ngettext(
                "Most moves were made for %(names)s, whose rating could therefore not rise.",
                "Most moves were made for %(names)s, whose ratings could therefore not rise.",
                len(seats),
            )
            yield self._about("capped", seats, text)

    def _about(self, code: str, seats: list[int], text: str) -> tuple[str, list[int], str]:
        return code, seats, text % {"names": self._names(seats)}

    @property
    def _winning_team(self) -> int:
        return self.rules.side(self.winners[0])

    def _team_summary(self) -> str:
        blue, scores = self._winning_team, sorted((p["score"] for p in self.players), reverse=True)
        if self.by_forfeit:
            return _("Blue team won by forfeit.") if blue else _("Orange team won by forfeit.")
        if not self.by_cards:
            won = _("Blue team won.") if blue else _("Orange team won.")
            return _("It counts as a tie.") if self.tied else won
        if self.tied:
            text = _("The teams finished level, %(high)s–%(low)s.")
        elif blue:
            text = _("Blue team won, %(high)s–%(low)s.")
        else:
            text = _("Orange team won, %(high)s–%(low)s.")
        return text % {"high": scores[0], "low": scores[-1]}

    def _player_summary(self) -> str:
        winners = self.winners
        if self.by_cards and self.tied:
            text = _("%(names)s tied with %(score)s each.")
        elif self.by_cards:
            text = _("%(names)s won with %(score)s.")
        elif self.by_forfeit:
            text = _("%(names)s won by forfeit.")
        elif self.tied:
            text = _("%(names)s tied.")
        else:
            text = ngettext("%(names)s won.", "%(names)s won.", len(winners))
        score = _score(self.rules, self.players[winners[0]]["score"])
        return text % {"names": self._names(winners), "score": score}

    def order(self) -> list[int]:
        """The seats from first to last. A team stays together."""

        def place(seat: int) -> tuple[int, ...]:
            player, side = self.players[seat], self.rules.side(seat)
            if self.rules.teams:
                return (side not in map(self.rules.side, self.winners), side, player["leaver"])
            return (player["leaver"], -player["left_order"], -player["score"])

        return sorted(range(self.rules.seats), key=place)

    def _seats(self, **fields: object) -> list[int]:
        seats = enumerate(self.players)
        return [seat for seat, player in seats if fields.items() <= player.items()]

    def _names(self, seats: Sequence[int]) -> str:
        return translated(messages.all_of(self.names[seat] for seat in seats))


def _score(rules: Rules, count: int) -> str:
    unit = "point" if rules.variant.points else rules.variant.book_words[0]
    phrases = {
        "point": ngettext("%(count)s point", "%(count)s points", count),
        "family": ngettext("%(count)s family", "%(count)s families", count),
    }
    books = ngettext("%(count)s book", "%(count)s books", count)
    return phrases.get(unit, books) % {"count": count}


def _note(player: Mapping[str, Any]) -> str:
    """A few words to stand beside a name."""
    if player["departure"] == Departure.RESIGNED:
        return _("resigned")
    if player["departure"] == Departure.ABSENT:
        return _("never came")
    if player["leaver"]:
        return _("left the game")
    if player["departure"] == Departure.AWAY:
        return _("a bot finished")
    return _("joined late") if player["took_over"] else ""
