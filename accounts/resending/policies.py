"""What a view may say about being sent the same form again."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import FormReceipt

View = TypeVar("View", bound=Callable[..., Any])

SENT_ALREADY = _("You had sent that already, so it was not done twice.")


@dataclass(frozen=True)
class Policy:
    repeatable: bool = False
    idempotent: bool = False
    button: str | None = None
    is_used: Callable[[FormReceipt], bool] = lambda receipt: False
    notice: Promise = SENT_ALREADY


def policy_of(view: object) -> Policy:
    return getattr(view, "resending", Policy())


def repeatable(view: View) -> View:
    """For buttons that people mean to press again. From a new page, nobody asks if they do."""
    return _with(view, repeatable=True)


def repeatable_buttons(name: str) -> Callable[[View], View]:
    """As `repeatable`, for only those of a view's forms that have a field of this name."""
    return lambda view: _with(view, button=name)


def repeatable_once(is_used: Callable[[FormReceipt], bool]) -> Callable[[View], View]:
    """As `repeatable`, and from the same page too, once what the first press made is used."""
    return lambda view: _with(view, repeatable=True, is_used=is_used)


def idempotent(view: View) -> View:
    """For a view that can simply run again. A visitor still becomes only one guest by it."""
    return _with(view, repeatable=True, idempotent=True)


def when_resent(notice: Promise) -> Callable[[View], View]:
    """What to tell someone whose form is not carried out again."""
    return lambda view: _with(view, notice=notice)


def _with(view: View, **changes: Any) -> View:
    view.resending = replace(policy_of(view), **changes)  # type: ignore[attr-defined]
    return view
