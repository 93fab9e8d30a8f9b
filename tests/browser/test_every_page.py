"""Every page, light and dark: accessible, quiet in the console, and no wider than a phone.

Each page is measured in every language. axe is slow, so the pages take turns at which it reads.
"""

import re
from datetime import timedelta
from zlib import crc32

import pytest
from django.conf import settings
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone

from accounts.models import User
from games.clubs import clubs, members
from games.engine import VARIANTS
from games.notifications import mailing
from tests.clubs.helpers import enter, make_night
from tests.factories import finished_table, make_users, started_table, waiting_table
from tests.harness.browser import PASSWORD, assert_accessible, assert_no_sideways_scroll

WIDEST_NAME = "W" * 30
LANGUAGES = [code for code, _name in settings.LANGUAGES]

FOR_VISITORS = (
    "/",
    "/lobby/",
    "/queue/",
    "/tables/new/?variant=literature",
    "/replays/",
    "/replays/record/",
    "/replays/recorded/",
    "/replays/favourites/",
    "/watch/",
    "/leaderboards/",
    "/ratings/",
    "/rules/",
    *(f"/rules/{name}/" for name in VARIANTS),
    "/faq/",
    "/clubs/",
    *("/learn/", "/learn/listen/"),
    *(f"/puzzles/{page}" for page in ("", "daily/", "leaderboard/")),
    "/privacy/",
    "/contact/",
    "/offline/",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/inactive/",
    "/accounts/preferences/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/1-stale/",
    "/accounts/password/recover/",
    "/accounts/link/",
    "/accounts/confirm-email/stale/",
    "/api/docs/",
    "/api/docs/guide/",
    "/api/docs/socket/",
)
FOR_GUESTS = ("/accounts/name/",)
FOR_PLAYERS = (
    "/",
    "/lobby/",
    "/tables/new/",
    "/tables/{waiting}/",
    "/tables/{fishing}/pictures/",
    "/replays/",
    "/replays/{finished}/",
    "/leaderboards/?variant=go-fish&pool=people",
    f"/players/{WIDEST_NAME}/",
    "/players/bob/",
    "/players/bob/compare/",
    "/players/bob/challenge/",
    "/players/bob/report/",
    "/tables/{waiting}/people/",
    "/puzzles/mistakes/",
    "/friends/",
    "/safety/",
    "/moderation/",
    "/moderation/players/bob/",
    "/moderation/record/",
    "/accounts/",
    "/accounts/bot/",
    "/accounts/delete/",
    "/accounts/email/",
    "/accounts/logout/",
    "/accounts/password/change/",
    "/accounts/tokens/",
    "/accounts/devices/",
    "/accounts/recovery-code/",
    "/notifications/",
    "/notifications/unsubscribe/{stop}/",
    "/tables/{lost}/seat/",
    "/clubs/join/{invite}/",
    *(f"/clubs/{{club}}/{page}" for page in ("", "ladder/", "games/", "games/new/", "members/")),
    *(f"/clubs/{{club}}/{page}" for page in ("settings/", "house-rules/", "events/new/")),
    *(f"/clubs/{{club}}/{page}" for page in ("calendar/", "champions/", "weekly/{weekly}/")),
    "/events/{night}/",
    "/events/{night}/projector/",
    "/tv/{projector}/",
)
# Such a page is ready once it shows what this selects.
DRAWN_BY_SCRIPT = {
    r"/tables/\w{12}/": "text=Granny Jo",
    r"/replays/\w{12}/": "#story-strip li",
    r"/tables/\w{12}/pictures/": ".screen button",
    "/replays/record/": "h1",
    "/puzzles/daily/": ".seat",
    "/api/docs/": "text=Authorize",
}
# Any other is measured again without a reload, which would cost far more.
FETCH_THE_BODY = """async () => {
  const reply = await fetch(location.href, { cache: "no-store" });
  const fetched = new DOMParser().parseFromString(await reply.text(), "text/html");
  document.documentElement.lang = fetched.documentElement.lang;
  document.body.replaceWith(fetched.body);
  return reply.status;
}"""
# Routes that answer with data, a download, a fragment or a redirect.
NOT_PAGES = re.compile(
    r"api-(?!docs|guide|socket).*|replay-.*|account-(export|revoke-token)"
    r"|(un)?(follow|block)|challenge-(accept|decline|dismiss)|answer-report|renamed"
    r"|invitations|report-(club|night)"  # Made of the parts of their neighbours.
    r"|account_set_password|coach|healthz|metrics|lobby-lists|queue-.*|quick-play|table-qr-code"
    r"|theme-(lesson|drills)"  # They only lead on.
    r"|puzzle(-guest|-lesson|-run)?"  # Twins of the daily puzzle.
    r"|little-ones|choose-cards|choose-language|manifest|service-worker|offline-copies"
    r"|catalogue|table-settings|(club|projector)-qr-code|night-(standings|calendar)"
    r"|.*-workbook|club-feed|table-seen|notify-(browser|by-mail)|stop-other-browsers"
    r"|log-out-others|sign-in-link-key|.*-picture|recording-keep|bring-seat"
    r"|embedded-replay"  # test_embedding.py has it, in a frame.
    r"|week|club-join|club-correct-game|change-night|all-standings"  # Twins of pages above.
)


def check(page, route, status=200, **ids):
    url = route.format(**ids)
    drawn = next((css for path, css in DRAWN_BY_SCRIPT.items() if re.fullmatch(path, url)), None)
    languages = LANGUAGES[:1] if url.startswith("/api/") else LANGUAGES
    at = crc32(route.encode()) % len(languages)
    for language in languages[at:] + languages[:at]:
        is_first = language == languages[at]
        page.set_extra_http_headers({"Accept-Language": language})
        answered = page.goto(url).status if is_first or drawn else page.evaluate(FETCH_THE_BODY)
        assert answered == status, url
        if drawn:
            page.locator(drawn).locator("visible=true").first.wait_for()
        assert page.evaluate("document.documentElement.lang")[:2] == language[:2], url
        assert page.get_by_role("heading", level=1).count() == 1, url
        if is_first:
            assert_accessible(page)
        assert_no_sideways_scroll(page)


def route_names(resolver):
    for route in resolver.url_patterns:
        if not isinstance(route, URLResolver):
            yield route.name
        elif route.namespace != "admin":
            yield from route_names(route)


def test_no_page_is_left_out():
    urls = (re.sub(r"{\w+}", "a" * 12, url) for url in FOR_VISITORS + FOR_GUESTS + FOR_PLAYERS)
    visited = {resolve(url.partition("?")[0]).url_name for url in urls}
    pages = {name for name in route_names(get_resolver()) if name and not NOT_PAGES.fullmatch(name)}
    assert visited == pages


def test_an_empty_site_as_a_visitor_on_a_phone(new_page):
    page = new_page(phone=True)
    for url in FOR_VISITORS:
        check(page, url)
    page.expected_errors.append("404.*/no/such/page/")
    check(page, "/no/such/page/", status=404)


@pytest.fixture
def busy_site(transactional_db):
    player = User.objects.create_user(WIDEST_NAME, password=PASSWORD, is_moderator=True)
    (bob,) = make_users("bob")
    guest = User.objects.create_user("guest~1", nickname="Granny Jo", is_guest=True)
    program = User.objects.create_user("trawler", is_bot=True)
    player.follows.create(followed=bob)
    player.blocks.create(blocked=program)
    guest.reports_made.create(user=bob, name="bob", reason="other", note="W" * 300)
    waiting_table([bob, guest, None], options={"book": 2}, turn_seconds=30)
    tables = {
        "lost": started_table([bob, guest, program], "happy-families"),
        "fishing": started_table([player, bob], rated=True),
        "waiting": waiting_table([player, guest, "easy", *[None] * 5], "literature", private=True),
        "finished": finished_table([player, bob], rated=True),
    }
    boss = clubs.found(player, "W" * 50)
    people = [members.join(boss.club, user, boss.club.invite) for user in (bob, guest)]
    for by in (boss, people[0]):
        enter(by, (boss, 9), (people[0], 4))
    night = make_night(boss, people)
    club = {"club": boss.club.pk, "invite": boss.club.invite, "night": night.pk}
    later = timezone.now() + timedelta(days=3)
    club["weekly"] = make_night(boss, starts_at=later, weekly=True).pk
    club |= {"projector": night.projector_key, "stop": mailing.key_for(player)}
    return player, club | {name: table.id for name, table in tables.items()}


def test_a_busy_site_as_a_player_at_a_desk(new_page, busy_site):
    player, ids = busy_site
    page = new_page(player)
    for url in FOR_PLAYERS:
        check(page, url, **ids)
    page = new_page(User.objects.get(is_guest=True), phone=True)
    for url in FOR_GUESTS:
        check(page, url)
