"""The site's one opinion of a move."""

from functools import cached_property

from games.engine import Action, Ask, Claim

from .advice import Advice as Lapse
from .advice import advise
from .appraisal import Appraisal
from .coach import best_move
from .opinions import on_advice
from .perspective import Sight
from .wording import Sentence


class Judge:
    def __init__(self, sight: Sight) -> None:
        self.sight, self._appraisal = sight, Appraisal(sight)

    @cached_property
    def best(self) -> Action | None:
        return best_move(self._appraisal)

    def likely(self, move: Ask | Claim) -> float:
        return self._appraisal.likely(move)

    def lapse(self, move: Action) -> Lapse | None:
        if move == self.best or not isinstance(move, Ask | Claim):
            return None
        return advise(self._appraisal, move)

    def against(self, move: Ask | Claim) -> list[Sentence]:
        lapse = self.lapse(move)
        return [*on_advice(0, self._appraisal, move, lapse).says] if lapse else []
