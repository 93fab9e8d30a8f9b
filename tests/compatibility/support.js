/** Which features the oldest browser that we support lacks, by MDN's compatibility data. */

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
export const OLDEST_IOS = "15.4";

/** Features that an old browser may ignore, and why nothing is lost. */
const HARMLESS = new Set([
  "css.properties.text-wrap", // Lines and rows of cards wrap less evenly.
  "css.properties.overscroll-behavior", // The page scrolls on from the end of a panel.
  "css.properties.cursor", // There is no pointer.
  "css.properties.break-after", // A heading may end a printed page.
  "css.properties.align-content.start", // Only flex boxes lack these two. Ours are grids.
  "css.properties.align-content.end",
  "css.properties.forced-color-adjust", // iOS does not force colours.
  "css.at-rules.media.forced-colors",
  "css.selectors.popover-open", // Only asked about, in `@supports`.
  "api.Notification", // These are used only where `Notification` and `PushManager` exist.
  "api.PushManager",
  "api.PushSubscription",
  "api.PushEvent",
  "api.PushMessageData",
  "api.ServiceWorkerRegistration.pushManager",
  "api.ServiceWorkerRegistration.showNotification",
  "api.ServiceWorkerRegistration.getNotifications",
  "api.Navigator.wakeLock", // The screen dims as usual.
  "api.WakeLock",
  "api.WakeLockSentinel",
]);

const isNewer = (version) =>
  version.replace("≤", "").localeCompare(OLDEST_IOS, "en", { numeric: true }) > 0;

/** A feature that the data does not list is not reported. */
export function isMissing(id) {
  const support = id.split(".").reduce((node, key) => node?.[key], data)?.__compat?.support;
  if (!support || [...HARMLESS].some((known) => `${id}.`.startsWith(`${known}.`))) return false;
  return ![support.safari_ios].flat().some(
    ({ version_added: added, version_removed: removed, prefix, alternative_name, flags }) =>
      added &&
      !isNewer(added) &&
      (!removed || isNewer(removed)) &&
      !(prefix || alternative_name || flags),
  );
}
