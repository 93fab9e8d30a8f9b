/** Tells the server the viewer's time zone, so that the days on its pages are their own. */

const YEAR_SECONDS = 365 * 24 * 60 * 60;

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const cookie = `time_zone=${zone}`;
const isKept = () => document.cookie.split("; ").includes(cookie);

const isNews = !isKept();
document.cookie = `${cookie}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;

// This page's dates were written before the server knew. It cannot loop: next time it is no news.
const shown = document.querySelector("[data-time-zone]")?.getAttribute("data-time-zone");
if (shown && shown !== zone && isNews && isKept()) location.reload();

export {};
