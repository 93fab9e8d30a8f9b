"""What one viewer can work out about the hidden cards: the answers that every game gives."""

from abc import ABC, abstractmethod

from games.engine import Holders, View


class Knowledge(ABC):
    """A subject is what players ask for: a rank where `rules.ask` is "rank", else a card.

    Chances may be approximate (see `exact`), but a certainty or an exclusion never is.
    """

    def __init__(self, view: View) -> None:
        self.view = view

    @property
    @abstractmethod
    def subjects(self) -> tuple[str, ...]:
        """The subjects that are still in play, in the deck's order."""

    @property
    @abstractmethod
    def exact(self) -> bool:
        """Whether the chances are exact counts of the deals that fit what was seen."""

    @abstractmethod
    def chance(self, subject: str, seat: int) -> float:
        """The chance that the seat holds the card, or at least one of the rank."""

    @abstractmethod
    def is_certain(self, subject: str, seat: int) -> bool:
        """Whether the seat is proved to hold it."""

    @abstractmethod
    def is_impossible(self, subject: str, seat: int) -> bool:
        """Whether the seat is proved not to hold it."""

    @abstractmethod
    def reasons(self, subject: str, seat: int) -> tuple[int, ...]:
        """The events behind a certainty or an exclusion, as ascending indexes into `events`.

        Empty when there is neither, or when the viewer's hand and the hand sizes are enough.
        """

    def holder(self, subject: str) -> int | None:
        """A seat that is proved to hold it."""
        seats = range(self.view.rules.seats)
        return next((seat for seat in seats if self.is_certain(subject, seat)), None)

    # Only the team games have claims; the others keep these answers.

    def claim_chance(self, holders: Holders) -> float:
        """The chance that every card of one set lies exactly as named."""
        return 0.0

    def best_claim(self, group: str, team: int | None = None) -> tuple[Holders, float]:
        """The likeliest claim of a set by a team (by default the viewer's), and its chance."""
        return (), 0.0

    def certain_claim(self, group: str, team: int | None = None) -> Holders | None:
        """The claim of a set that is proved right for a team (by default the viewer's)."""
        return None
