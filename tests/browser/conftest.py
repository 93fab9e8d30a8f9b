import os
import re
from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.harness.browser import DESKTOP, PHONE, chromium_on_path
from tests.harness.clients import session_key
from tests.harness.waiting import PATIENCE

expect.set_options(timeout=PATIENCE * 500)


@pytest.fixture(scope="session")
def browser(django_db_setup):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes Playwright's event loop for a sign that the test is async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = chromium_on_path()
        if not chromium and not Path(playwright.chromium.executable_path).exists():
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("There is no Chromium. `make test` gets one.")
        # Pages live for seconds here, too short for optimising their scripts to pay.
        flags = ["--disable-gpu", "--js-flags=--max-opt=1 --min-semi-space-size=32"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def new_page(browser, server):
    """Opens pages that share no cookies. An error in the console of any fails the test.

    A test that provokes errors names them: `page.expected_errors.append("404")`.
    """
    opened = []

    def open_page(user=None, phone=False, **options):
        defaults = {
            "base_url": server.url,
            "viewport": PHONE if phone else DESKTOP,
            "has_touch": phone,
            "reduced_motion": "reduce",
        }
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE * 1000)
        if user is not None:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_key(user)}
            context.add_cookies([cookie | {"url": server.url}])
        errors = []

        def note(message):
            if message.type == "error":
                errors.append(f"{message.text} ({message.location['url']})")

        context.on("console", note)
        context.on("weberror", lambda thrown: errors.append(thrown.error.stack or thrown.error))
        page = context.new_page()
        page.expected_errors = []
        opened.append((page, errors))
        return page

    yield open_page
    unexpected = [
        error
        for page, errors in opened
        for error in errors
        if not any(re.search(pattern, str(error)) for pattern in page.expected_errors)
    ]
    for page, _errors in opened:
        page.context.close()
    assert not unexpected


@pytest.fixture
def page(new_page):
    return new_page()
