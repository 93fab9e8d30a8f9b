"""The ways in which the engine says no."""

import reprlib

# Unlike `repr`, this cannot overflow the stack on a value nested a thousand deep.
_SHALLOW = reprlib.Repr()
_SHALLOW.maxstring = _SHALLOW.maxlong = _SHALLOW.maxlist = _SHALLOW.maxother = 100
_SHALLOW.maxlevel = 3


class EngineError(Exception):
    """`str(error)` is a sentence for the person concerned; `code` is for programs."""

    code = "invalid"

    def __init__(self, message: str = "", *more: object) -> None:
        super().__init__(message, *more)
        self.message = message  # Unlike `str(error)`, this can still be translated.


class InvalidSetup(EngineError):
    """No game can be played with this variant, seat count, options or deal."""

    code = "invalid_setup"


class MalformedAction(EngineError):
    """The data is not an action at all, in any position."""

    code = "malformed_action"


class IllegalAction(EngineError):
    """A well-formed action that the rules forbid here.

    The message speaks to the player; `report` says the same to someone reading a replay.
    """

    def __init__(self, code: str, message: str, report: str) -> None:
        super().__init__(code, message, report)
        self.code, self.message, self.report = code, message, report

    def __str__(self) -> str:
        return self.message


def quoted(value: object) -> str:
    """Outside input, short enough to stand in a message."""
    text = _SHALLOW.repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."
