"""What the rest of the site may want to know about an account."""

from django.db import transaction
from django.dispatch import Signal

#: (user_id): any of the user's sessions or tokens may have stopped working.
access_revoked = Signal()

#: (user_id): the name, the guest flag or the bot flag changed.
profile_changed = Signal()

#: (user_id): a moderator took their name away. Sent inside that transaction.
name_taken_away = Signal()

#: (guest_id, user_id): a guest logged in as someone else, who takes over all that was theirs.
#: That is an account, or by a sign-in link another guest.
guest_logged_in = Signal()

#: (user_id): a guest logged out of their last device, and so can never come back.
guest_logged_out = Signal()

#: (user_id): banned or deleted, so the user will make no more moves.
account_closed = Signal()

#: (user_id): erase what is stored about the user. Sent inside the deletion's transaction.
account_deleted = Signal()

#: (user_id, other_id): receivers return whether the two have seats in one game in play.
asked_if_playing_together = Signal()

#: (user): receivers return `{filename: iterable of str}` to add to "download everything".
export_requested = Signal()


def send_on_commit(signal: Signal, **arguments: object) -> None:
    """Send once the change is stored. A receiver that fails is logged, and the others still run."""
    transaction.on_commit(lambda: signal.send_robust(sender=None, **arguments))


def revoke_access(user_id: int) -> None:
    send_on_commit(access_revoked, user_id=user_id)
