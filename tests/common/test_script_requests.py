"""On a dead signal a request hangs, so each of the pages' own goes through js/lib/requests.js."""

import re

from tests.harness.pseudo import ROOT

WITHOUT_A_LIMIT = re.compile(r"(?<![\w#])fetch\(|XMLHttpRequest|(?<!inTime\()\bimport\(")
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def test_no_script_waits_for_a_request_for_ever():
    scripts = [path for path in ROOT.glob("*/static/**/*.js") if path.parent.name != "worker"]
    found = [path for path in scripts if WITHOUT_A_LIMIT.search(COMMENT.sub("", path.read_text()))]
    assert found == [ROOT / "games/static/games/js/lib/requests.js"]
