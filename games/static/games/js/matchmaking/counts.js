/** Keeps the counts of who is online, and waiting for what, current. */

import { gettext, ngettext } from "../lib/messages.js";
import { ReconnectingSocket } from "../lib/socket.js";

/** @param {{people: number, queues: Record<string, number>}} counts */
function show({ people, queues }) {
  // Whoever is signed in is online, though they may have come too lately to be counted.
  const others = Math.max(people - (document.getElementById("own-socket") ? 1 : 0), 0);
  for (const line of document.querySelectorAll("[data-online]")) {
    line.classList.toggle("has-people", others > 0);
    line.textContent = others
      ? ngettext("%(count)s other person is online", "%(count)s other people are online", others)
      : gettext("Nobody else is online just now");
  }
  for (const line of document.querySelectorAll("[data-waiting]")) {
    const count = queues[line.getAttribute("data-waiting") ?? ""];
    line.classList.toggle("has-people", count > 0);
    line.textContent = count
      ? ngettext("%(count)s waiting", "%(count)s waiting", count)
      : line.getAttribute("data-nobody");
  }
}

show(JSON.parse(document.getElementById("online")?.textContent ?? ""));
new ReconnectingSocket("/ws/online/", {
  received: (message) => message.type === "online" && show(message),
  lost() {},
}).start();
