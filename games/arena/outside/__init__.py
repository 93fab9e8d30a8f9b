"""Other people's programs in the arena's seats. Only the command line may reach this package."""

from .fishlab import FishLabBot
from .lines import LineBot
from .package import open_package
from .program import Program, ProgramFailed

__all__ = ["FishLabBot", "LineBot", "Program", "ProgramFailed", "open_package"]
