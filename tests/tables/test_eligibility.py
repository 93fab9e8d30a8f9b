from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.models import Table
from games.ratings.recount import set_voided
from games.tables import commands
from games.tables.outcome import ending
from games.tables.setup import eligibility, starting
from games.tables.wire import presenting
from tests.factories import make_users, started_table, waiting_table
from tests.ratings.helpers import at_once, store_game


def verdict(table):
    """As a player sees it before the game."""
    view = presenting.table_view(table, None)
    assert view["rated"] == (not view["unrated_reason"])
    return view["pool"], view["unrated_reason"] or ""


def meet(players, times, **fields):
    return [store_game(players, [1] * len(players), **fields) for _ in range(times)]


def is_capped(players, variant="go-fish"):
    return verdict(waiting_table(players, variant, rated=True))[1] == eligibility.CAP_REACHED


def test_the_clock_and_history_make_no_difference(six):
    table = waiting_table(six[:2], rated=True, history="last", turn_seconds=15, private=True)
    assert verdict(table) == ("people", "")


def test_a_table_must_be_opened_as_rated(six):
    assert verdict(waiting_table(six[:2]))[1] == eligibility.OPENED_UNRATED


def test_only_default_options_are_rated_however_they_are_given(six):
    house = waiting_table(six[:2], rated=True, options={"book": 2})
    assert verdict(house)[1] == eligibility.HOUSE_RULES
    assert verdict(waiting_table(six[:2], rated=True, options={"book": 4}))[1] == ""


def test_go_fish_for_five_or_six_is_never_rated(six):
    assert verdict(waiting_table(six[:4], rated=True))[1] == ""
    for people in (six[:5], six):
        assert verdict(waiting_table(people, rated=True))[1] == eligibility.HOUSE_RULES


def test_a_guest_unrates_a_table_until_they_get_up(six):
    guest = User.objects.create_user("guest", is_guest=True)
    table = waiting_table([six[0], guest], rated=True)
    assert verdict(table)[1] == eligibility.GUEST_SEATED
    assert verdict(commands.perform(table.id, guest.pk, "leave", {}))[1] == ""


def test_practice_is_never_rated():
    table = Table(variant="go-fish", seat_count=2, opened_as_rated=True, practice=True)
    assert eligibility.pool_and_code(table, [])[1] == "practice"


def test_any_bot_or_program_moves_the_game_to_the_bots_pool(six):
    program = User.objects.create_user("program", is_bot=True)
    assert verdict(waiting_table([*six[:2], "easy"], rated=True)) == ("bots", "")
    assert verdict(waiting_table([six[0], program], rated=True)) == ("bots", "")


def test_a_bot_that_takes_over_does_not_change_the_pool(six):
    table = started_table(six[:3], rated=True)
    assert verdict(commands.perform(table.id, six[2].pk, "leave", {})) == ("people", "")


def test_the_tenth_meeting_of_a_day_is_rated_and_the_eleventh_is_not(six):
    meet(six[:2], 9)
    assert not is_capped(six[:2])
    meet(six[:2], 1)
    assert is_capped(six[:2])
    assert is_capped(six[:4])
    assert is_capped(six[:3], "authors")
    assert not is_capped([six[0], six[2]])


def test_the_cap_is_about_opponents_not_teammates(six):
    ann, ben, cleo, *_ = six
    meet(six, 10, variant="russian-fish")
    assert is_capped([ann, ben])
    assert not is_capped([ann, cleo])


def test_rivals_at_the_cap_may_still_play_as_teammates(six):
    meet([six[0], six[2]], 10)
    assert not is_capped(six, "russian-fish")


def test_the_bots_pool_has_no_cap(six):
    meet(six[:2], 10)
    assert verdict(waiting_table([*six[:2], "easy"], rated=True)) == ("bots", "")


@pytest.mark.parametrize("excuse", ["yesterday", "unrated", "voided", "closed"])
def test_what_does_not_count_toward_the_cap(six, excuse):
    meet(six[:2], 9)
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    if excuse == "yesterday":
        meet(six[:2], 1, at=midnight - timedelta(seconds=1))
    elif excuse == "unrated":
        meet(six[:2], 1, rated=False)
    elif excuse == "voided":
        set_voided(meet(six[:2], 1), True)
    else:
        ending.close_table(started_table(six[:2], rated=True).id)
    assert not is_capped(six[:2])


def test_games_in_play_count_and_the_start_has_the_last_word(six):
    meet(six[:2], 9)
    one, other = (waiting_table(six[:2], rated=True) for _ in range(2))
    assert verdict(starting.begin(one.id)) == ("people", "")
    assert verdict(starting.begin(other.id))[1] == eligibility.CAP_REACHED


def test_of_games_that_start_at_once_only_one_is_the_last_of_the_day(transactional_db):
    players = make_users("ann", "ben")
    meet(players, 9)
    tables = [waiting_table(players, rated=True) for _ in range(6)]
    started = at_once(lambda table: starting.begin(table.id), tables)
    assert sum(table.rated for table in started) == 1
