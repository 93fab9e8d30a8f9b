"""What is likely, beside what is proved: the deals that fit, weighted by how people ask.

`heard` notes what the table has heard, `teams` and `quartets` turn that into weights on deals,
and `reading` gives the answers. A weight is never zero, so no habit can contradict a proof.
"""

from collections.abc import Sequence

from games.engine import Event

from ..knowledge import Knowledge
from ..quartets import QuartetKnowledge
from ..teams import TeamKnowledge
from .heard import Heard
from .quartets import QuartetReading
from .reading import Reading, kind_of_table
from .teams import Signs, TeamReading

__all__ = ["Heard", "Reading", "kind_of_table", "read_table"]


def read_table(
    knowledge: Knowledge, events: Sequence[Event], earlier: Reading | None = None
) -> Reading:
    """`events` are those that the knowledge was deduced from.

    The same viewer's reading of an `earlier` position saves going through them all again.
    """
    if isinstance(knowledge, QuartetKnowledge):
        return QuartetReading(knowledge, events)
    assert isinstance(knowledge, TeamKnowledge)
    signs = earlier.signs if isinstance(earlier, TeamReading) else Signs(knowledge.view.rules)
    return TeamReading(knowledge, signs.after(events))
