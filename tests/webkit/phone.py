"""Someone at a narrow window of WebKit. Its driver has a pointer, but no touches."""

import math
import time

from django.conf import settings
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.harness.browser import PHONE
from tests.harness.clients import session_key
from tests.harness.finger import LOOK
from tests.harness.waiting import wait_until

FINGER_WIDTH = 32
# As a person does, it aims only at what has been drawn and is keeping still.
CENTRE = """
const centre = () => {
  const shown = [...document.querySelectorAll(arguments[0])].find((e) => e.getClientRects().length);
  if (!shown) return null;
  const control = shown.closest("button") ?? shown;
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
};
return (async () => {
  for (let before, now = centre(); ; [before, now] = [now, centre()]) {
    if (!now || String(now) === String(before)) return now;
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  }
})();
"""


class Phone:
    def __init__(self, driver, server):
        self.driver = driver
        self.server = server
        self._last_tap = (0, 0), 0
        self.resize(**PHONE)

    def resize(self, width, height):
        across, down = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + across, height + down)
        wait_until(lambda: self.run("return [innerWidth, innerHeight]") == [width, height])

    def open(self, path, user):
        self.driver.get(f"{self.server.url}/rules/")
        self.driver.add_cookie({"name": settings.SESSION_COOKIE_NAME, "value": session_key(user)})
        self.driver.get(self.server.url + path)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def place_of(self, selector):
        return self.run(CENTRE, selector)

    def wait_for(self, selector):
        return wait_until(lambda: self.place_of(selector))

    def tap(self, selector):
        """Whatever lies on top at the control's place gets the tap."""
        place = self.wait_for(selector)
        before, at = self._last_tap
        if math.dist(place, before) < FINGER_WIDTH:  # Or the page would drop it as a double tap.
            time.sleep(max(0, at + LOOK - time.monotonic()))
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*place).click()
        actions.perform()
        self._last_tap = place, time.monotonic()
