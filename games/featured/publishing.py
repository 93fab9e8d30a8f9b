"""The job that runs the featured game, and renders it once for all who watch on this server."""

import time
from collections.abc import Callable
from itertools import cycle
from random import Random

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from games import engine
from games.common import metrics
from games.common.wording import all_translated, translated
from games.featured import audience, choosing
from games.featured.audience import Audience
from games.featured.shows import BOT_GAMES, BotGame, Frame, LiveGame, ReplayedGame, Show
from games.live import notices
from games.tables.outcome import verdicts

LOOK_AROUND_SECONDS = 3
RESULT_SECONDS = 8
SECONDS_AFTER_A_FAILURE = 60
REPEAT_SECONDS = 10  # In case a notice was lost.


class Publisher:
    def __init__(
        self, clock: Callable[[], float] = time.monotonic, seed: int | None = None
    ) -> None:
        self._clock, self._random = clock, Random(seed)
        self._bot_games = cycle(BOT_GAMES)
        self._show: Show | None = None
        self._looked_at = self._changed_at = self._sent_at = 0.0
        self._cast: object = None
        self._introductions: dict[str, str] = {}  # by language
        self._latest = ""
        self._told = Audience()

    def run_once(self) -> None:
        """With nobody watching, it reads one small file and makes no query."""
        watching = audience.read()
        if not watching.languages:
            return
        try:
            self._publish(watching, self._clock())
        except Exception:
            # A damaged game would be chosen again, so bots take its place.
            self._show, self._changed_at = self._bot_game(), self._clock()
            self._looked_at = self._clock() + SECONDS_AFTER_A_FAILURE
            raise

    def _publish(self, watching: Audience, now: float) -> None:
        show = self._show = self._chosen(now)
        frames = show.frames(now)
        # Asked last, so that no move made after a table turned private can be among the frames.
        if show.table_id and not choosing.may_show(show.table_id):
            self._show = None
            return self._publish(watching, now)
        texts = list(map(_move, frames))
        if texts:
            self._latest, self._changed_at = texts[-1], now
        is_news = self._introduce(show, watching) or texts or watching != self._told
        if is_news or now >= self._sent_at + REPEAT_SECONDS:
            self._told, self._sent_at = watching, now
            edition = {"mark": watching.mark, "show": show.id, "moves": texts}
            edition |= {"introductions": dict(self._introductions), "latest": self._latest}
            notices.send({"type": "edition", "group": audience.GROUP, "unrelayed": True, **edition})
        return None

    def _chosen(self, now: float) -> Show:
        """A live game is followed to its end. Any other gives way to one."""
        show = self._show
        if show and show.result:
            if now < self._changed_at + RESULT_SECONDS:
                return show
            show = None
        if show and now < self._looked_at + LOOK_AROUND_SECONDS:
            return show
        self._looked_at = now
        if isinstance(show, LiveGame):
            if choosing.is_lively(show.table_id) or show.has_just_ended():
                return show
            show = None
        if table_id := choosing.best_live_table():
            return LiveGame(table_id)
        if show and now < self._changed_at + choosing.LONGEST_LULL.total_seconds():
            return show
        game_id = choosing.best_of_the_day()
        return ReplayedGame(game_id) if game_id else self._bot_game()

    def _bot_game(self) -> BotGame:
        return BotGame(*next(self._bot_games), self._random)

    def _introduce(self, show: Show, watching: Audience) -> bool:
        """Render it in each language that lacks it, and say whether any did."""
        if (cast := (show.id, show.players, show.result)) != self._cast:
            self._cast, self._introductions = cast, {}
        lacking = watching.languages - self._introductions.keys()
        for language in lacking:
            with translation.override(language):
                self._introductions[language] = _introduction(show)
        return bool(lacking)


def _move(frame: Frame) -> str:
    """It has no words, so it serves every language."""
    metrics.FEATURED_RENDERINGS.labels("move").inc()
    return notices.to_text({"type": "featured-move", **frame._asdict()})


def _introduction(show: Show) -> str:
    metrics.FEATURED_RENDERINGS.labels("game").inc()
    names = [translated(player["name"]) for player in show.players]
    message = {
        "type": "featured",
        "id": show.id,
        "kind": show.kind,
        **_words(show),
        "rules": engine.rules_to_json(show.rules),
        "players": show.players,
        "verdict": show.result and verdicts.tell(show.rules, show.result, names),
    }
    return notices.to_text(all_translated(message))


def _words(show: Show) -> dict[str, str]:
    if isinstance(show, BotGame):
        badge, note = _("Bots"), _("Bots are playing, to show how the game goes.")
        link, url = _("Read the rules"), reverse("variant-rules", args=[show.rules.variant.name])
    elif isinstance(show, ReplayedGame):
        badge, note = _("Replay"), _("The best game of the last 24 hours.")
        link, url = _("Open the replay"), reverse("replay", args=[show.table_id])
    else:
        badge, note = _("Live"), _("This game is being played now.")
        link, url = _("Go to the table"), reverse("table", args=[show.table_id])
    title = show.rules.variant.title
    return {"title": title, "badge": badge, "note": note, "link": link, "url": url}


publisher = Publisher()
