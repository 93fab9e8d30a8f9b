"""WebKit, the engine of every browser on an iPhone, as Debian builds it for GTK."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from django.conf import settings
from selenium import webdriver

from tests.browser.test_little_ones import SEEDED_BOTS
from tests.harness.server import serve_after
from tests.webkit.phone import Phone

# MiniBrowser's own buttons would keep its window wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }"
REDUCED_MOTION = "[Settings]\ngtk-enable-animations = false"


class Service(webdriver.WebKitGTKService):
    def send_remote_shutdown_command(self):
        """WebKit's driver has none, and Selenium would wait 30 seconds for it."""


@pytest.fixture(scope="module")
def display():
    """MiniBrowser has no headless mode, so it gets a screen that nobody sees."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("There is no WebKit. `.ci/install webkit` gets one.")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def server(make_server):
    middleware = [*settings.MIDDLEWARE, "tests.webkit.errors.listening"]
    return make_server(command=serve_after(SEEDED_BOTS), MIDDLEWARE=middleware).start()


@pytest.fixture
def phone(display, server, tmp_path):
    """An error on its last page fails the test. That page is pictured in the test's `last.png`."""
    gtk = tmp_path / ".config/gtk-3.0"
    gtk.mkdir(parents=True)
    (gtk / "gtk.css").write_text(NARROW_TOOLBAR)
    (gtk / "settings.ini").write_text(REDUCED_MOTION)
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path),
        "DISPLAY": display,
        "NO_AT_BRIDGE": "1",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # With no graphics card, it only costs time.
    }
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    service = Service(shutil.which("WebKitWebDriver"), env=environment)
    with webdriver.WebKitGTK(options, service) as driver:
        yield Phone(driver, server)
        driver.save_screenshot(tmp_path / "last.png")
        assert driver.execute_script("return errors") == []
