"""A finger on a touch screen.

Pages drop a touch that comes sooner than a person could have aimed it, as Playwright's `tap` does.
These touches carry their own times, so a test neither waits nor depends on the machine's speed.
"""

LOOK = 0.6
DOUBLE_TAP_GAP = 0.15
CENTRE = """async (control) => {
    control.scrollIntoView({ block: "nearest" });
    document.getAnimations().filter((a) => a.effect.getComputedTiming().endTime < Infinity)
        .forEach((a) => a.finish());
    await new Promise(requestAnimationFrame);
    const { x, y, width, height } = control.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
}"""


class Finger:
    def __init__(self, page):
        self.page = page
        self._devtools = page.context.new_cdp_session(page)
        self._last = 0

    def after_a_look(self):
        """When, in the page's seconds, someone who began to look now would tap."""
        now = self.page.evaluate("(performance.timeOrigin + performance.now()) / 1000")
        return max(now, self._last) + LOOK

    def aim(self, control):
        return control.evaluate(CENTRE)

    def touch(self, point, at):
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": at}
            self._devtools.send("Input.dispatchTouchEvent", event)
        self._last = at
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def tap(self, control, times=1, gap=DOUBLE_TAP_GAP):
        """Looks, and then taps one spot so many times."""
        point = self.aim(control)
        start = self.after_a_look()
        for count in range(times):
            self.touch(point, start + count * gap)
