"""A question that moves cards to another device names everyone whose cards move."""

import json
import shutil
import subprocess

import pytest
from django.conf import settings

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="It runs the script in Node.")
SCRIPT = settings.BASE_DIR / "games/static/games/js/table/sharing.js"
PLAYERS = [
    {"name": "Ann", "added_by": None, "own_device": False},
    {"name": "Bo", "added_by": 0, "own_device": False},
    {"name": "Cy", "added_by": 0, "own_device": True},
    {"name": "Di", "added_by": None, "own_device": False},
]


def said(call, here):
    view = {"players": PLAYERS, "can": ["bring-here"], "device_seats": here, "present": here}
    program = f"""
        globalThis.document = {{ documentElement: {{ lang: "en" }} }};
        const view = {json.dumps(view)}, sharing = await import("{SCRIPT.as_uri()}");
        process.stdout.write(sharing.{call});
    """
    command = ["node", "--input-type=module", "--eval", program]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_bringing_a_seat_here_names_all_on_its_device():
    assert "the cards of Ann and Bo." in said("aboutBringing(view, 1).text", here=[2])
    assert "the cards of Cy." in said("aboutBringing(view, 2).text", here=[0, 1])


def test_giving_a_seat_back_names_the_added_players():
    assert said("aboutAddedPlayers(view, 0)", here=[3]).endswith("go too: Bo and Cy.")
    assert said("aboutAddedPlayers(view, 3)", here=[0, 1]) == ""
