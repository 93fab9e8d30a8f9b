"""What is likely, beside what is proved: the deals that fit, weighted by how people ask.

`heard` notes what the table has heard, `teams` and `quartets` turn that into weights on deals,
and `reading` gives the answers. A weight is never zero, so no habit can contradict a proof.
"""

from collections.abc import Sequence

from games.engine import Event

from ..knowledge import Knowledge
from ..quartets import QuartetKnowledge
from .heard import Heard
from .quartets import QuartetReading
from .reading import Reading, kind_of_table
from .teams import TeamReading

__all__ = ["Heard", "Reading", "kind_of_table", "read_table"]


def read_table(knowledge: Knowledge, events: Sequence[Event]) -> Reading:
    """`events` are those that the knowledge was deduced from."""
    if isinstance(knowledge, QuartetKnowledge):
        return QuartetReading(knowledge, events)
    return TeamReading(knowledge, events)
