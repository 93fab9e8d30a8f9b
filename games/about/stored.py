"""What the site stores about a person, for the privacy page.

A test holds this list against the database: a model that points at a user or at a club's member
must be named here. Each time is read from the code that enforces it.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import devices, outbox, sanctions, session_store, sign_in_links
from accounts.resending import receipts
from games.friends import challenges
from games.matchmaking import lookouts, strikes
from games.moderation import reports
from games.notifications import deciding
from games.online import looks, sightings


@dataclass(frozen=True)
class Stored:
    title: str
    what: str
    seen_by: str
    kept: str
    models: str  # Their names, with spaces between.


def stored() -> list[Stored]:
    until_deleted = _("Until you delete your account.")
    for_good = _("For good. If you delete your account, “Deleted player” stands in your place.")
    return [
        Stored(
            _("Your account"),
            _(
                "Your name, your settings, when you joined, when you last logged in, and a key for "
                "each browser that is logged in as you. With an account: a hash of your password, "
                "an e-mail address if you give one, and the names, hashes and last day of use of "
                "your API tokens. If you logged in while you were a guest: which guest that was."
            ),
            _("Everyone sees your name, and the month in which an account was made."),
            _(
                "Until you delete it. A guest who has joined nothing is deleted after %(time)s "
                "without a visit."
            )
            % {"time": _span(session_store.lifetime())},
            "User EmailAddress ApiToken GuestSession User_groups User_user_permissions",
        ),
        Stored(
            _("Getting back in"),
            _(
                "A hash of your recovery code, and its date. For each link that logs you in: when "
                "it was made, the page that it leads to, and whether it was used."
            ),
            _("Only you. Moderators see that an operator has made a link for you."),
            _("A code, until it is used or replaced. A link, for about %(time)s.")
            % {"time": _span(sign_in_links.KEPT_FOR)},
            "RecoveryCode SignInLink",
        ),
        Stored(
            _("Mail to you"),
            _("A message that you asked for and that has not been sent, without its link."),
            _("Operators see why sending failed, which may show your address."),
            _("Until it is sent, and for %(time)s at most.") % {"time": _span(outbox.KEPT_FOR)},
            "",
        ),
        Stored(
            _("Your games"),
            _(
                "Each table that you open or sit at, any face that you pick there, every move and "
                "its time, the result, your ratings, and figures of accuracy, lapses, luck and "
                "memory."
            ),
            _(
                "Everyone, and a public game may be featured on the home page. A private table "
                "and its replay are found only by their link."
            ),
            for_good,
            "Table Seat Reservation Takeover Result Rating Figures",
        ),
        Stored(
            _("Recorded games"),
            _(
                "Each game that you record or upload, with the names that you give its players. "
                "At a club: your seat in a game that a member recorded."
            ),
            _("You, and any club where it is entered. If shared, whoever has its link."),
            _("Until whoever recorded it deletes it, or their account."),
            "Recording RecordedSeat",
        ),
        Stored(
            _("Your favourites"),
            _("The replays that you keep as favourites, and when you added each."),
            _("Only you."),
            until_deleted,
            "Favourite",
        ),
        Stored(
            _("Your notes"),
            _("The marks that you make in a game’s notebook, and the move at which you made each."),
            _("Only you."),
            until_deleted,
            "Notebook",
        ),
        Stored(
            _("Players you add on your device"),
            _(
                "The name and face of each, and their moves. For a second device that takes a "
                "seat of its own, a key that tells it from your others."
            ),
            _("Whoever can see the game sees their names and moves."),
            _("Their names are erased when you delete your account."),
            "",
        ),
        Stored(
            _("When you are here"),
            _("When you last had the site open, and at which tables."),
            _("Those who follow you, unless you turn that off, and anyone at your table."),
            _about(sightings.KEPT_FOR),
            "Sighting Presence",
        ),
        Stored(
            _("Notifications"),
            _(
                "If you turn them on: each browser’s address at its push service, its keys and its "
                "language, what you have been told about, and which page was last in front of you."
            ),
            _("Only you. Your browser’s maker carries each notification, and cannot read it."),
            _(
                "A browser, until you turn them off or log out. What you were told, for %(told)s. "
                "A page, for about %(page)s."
            )
            % {"told": _span(deciding.KEPT_FOR), "page": _span(looks.KEPT_FOR)},
            "Subscription Notification Look",
        ),
        Stored(
            _("Forms that you send"),
            _("When you sent each, and the page that it led to, so that none is done twice."),
            _("Only you."),
            _about(receipts.KEPT_FOR),
            "FormReceipt",
        ),
        Stored(
            _("The queue"),
            _(
                "What you are waiting to play, a seat that is offered to you, your wish to be told "
                "when somebody comes, and matched games that you missed or walked out of."
            ),
            _("Everyone sees what you wait for, and your name unless you hide being online."),
            _(
                "Your place, while you wait. The wish, for about %(wish)s. "
                "A missed game, for about %(time)s."
            )
            % {"wish": _span(lookouts.LASTS), "time": _span(strikes.COUNTS_FOR)},
            "Ticket Lookout SeatOffer Strike",
        ),
        Stored(
            _("Following and blocking"),
            _("Whom you follow, and whom you have blocked."),
            _("Only you. Someone you block may work it out when they are turned away."),
            until_deleted,
            "Follow Block",
        ),
        Stored(
            _("Challenges"),
            _("Who challenged whom, to which game, and the answer."),
            _("The two of you."),
            _("For about %(time)s after it is over, or %(longer)s for a game by days.")
            % {"time": _span(challenges.KEPT_FOR), "longer": _span(challenges.DAYS_TO_ANSWER)},
            "Challenge",
        ),
        Stored(
            _("Clubs"),
            _(
                "The clubs that you join, your role, when you check in, where you are seated, your "
                "club games and your place on each ladder."
            ),
            _(
                "The club’s members, and any screen that is given a night’s projector link. If "
                "the club is public, everyone."
            ),
            _("As long as the club. If you delete your account, your name goes."),
            "Member CheckIn Place Placing ClubGame ClubResult Standing",
        ),
        Stored(
            _("Calendar addresses"),
            _(
                "The secret address of a club’s calendar, if you ask for one, and the language "
                "that it is in."
            ),
            _("Only you."),
            _("Until you renew it or leave the club."),
            "CalendarLink",
        ),
        Stored(
            _("Puzzles"),
            _(
                "Your puzzle rating, your first answer to each puzzle, your daily results, and "
                "puzzles made from your own mistakes. A public game may also become a puzzle for "
                "everyone, which links to its replay."
            ),
            _("Everyone sees an account’s rating and how many it solved. Only you see the rest."),
            until_deleted,
            "Solver PuzzleAttempt DailyResult Puzzle",
        ),
        Stored(
            _("Lessons"),
            _("The steps of the course that you have done, and when."),
            _("Only you."),
            until_deleted,
            "LessonStep",
        ),
        Stored(
            _("Reports"),
            _("Reports by you and about you: who, why, a note, and the table."),
            _("Moderators. Nobody is told who reported them."),
            _("Until %(time)s after a moderator answers.") % {"time": _span(reports.KEPT_FOR)},
            "Report",
        ),
        Stored(
            _("Moderators’ decisions"),
            _("Who was renamed or banned, the old name, and which moderator did it."),
            _("Moderators."),
            _("For %(time)s. If you delete your account, your names go.")
            % {"time": _span(sanctions.RECORD_KEPT_FOR)},
            "Decision",
        ),
        Stored(
            _("If you help to run the site"),
            _("The invitations that you make, and what you change in the admin."),
            _("Moderators and operators."),
            _("An invitation, until it runs out. The admin’s log, for good."),
            "Invitation LogEntry",
        ),
    ]


def cookies() -> dict[str, str]:
    return {
        settings.SESSION_COOKIE_NAME: _("Keeps you logged in, or remembers you as a guest."),
        settings.CSRF_COOKIE_NAME: _("Stops other sites from sending forms in your name."),
        settings.LANGUAGE_COOKIE_NAME: _("The language that you chose."),
        devices.COOKIE: _("Tells this browser from your others, so that it keeps its own seat."),
        "messages": _("Carries a notice to the next page."),
        "preferences": _("Your colours, suits and sound."),
        "time_zone": _("Your device’s time zone, so that times are shown in it."),
    }


def _about(time: timedelta) -> str:
    return _("For about %(time)s.") % {"time": _span(time)}


def _span(time: timedelta) -> str:
    if time.days:
        return ngettext("%(count)s day", "%(count)s days", time.days) % {"count": time.days}
    hours = time.seconds // 3600
    return ngettext("%(count)s hour", "%(count)s hours", hours) % {"count": hours}
