/** Line icons on a 24-unit grid. They take the colour and size of the text around them. */

const PATHS = {
  back: "M14.5 5.5 8 12l6.5 6.5",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3ZM12 8V4m-1 0h2M9 12.5v1m6-1v1M10 17h4",
  clock: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18Zm0-14v5l3 2",
  coach: "M9.5 17.5c0-3-3.5-4-3.5-8.5a6 6 0 0 1 12 0c0 4.5-3.5 5.5-3.5 8.5Zm.5 3.5h4",
  cross: "M6.5 6.5l11 11m0-11-11 11",
  crown: "M5 18 3.5 7.5l5 4L12 5l3.5 6.5 5-4L19 18Z",
  hide: "M3 12c4.5-7.5 13.5-7.5 18 0-4.5 7.5-13.5 7.5-18 0Zm9 2.5a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5ZM5 20 19 4",
  log: "M9 6h11M9 12h11M9 18h11M4.5 6h0m0 6h0m0 6h0",
  more: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5m-6 5v5",
  muted: "M4 9.5h3.5L12 5.5v13l-4.5-4H4Zm12 0 5 5m0-5-5 5",
  pause: "M6.5 5.5H10v13H6.5Zm7.5 0h3.5v13H14Z",
  play: "M8 5.5v13l10.5-6.5Z",
  onward: "M4 12h15m-6-6.5 6.5 6.5-6.5 6.5",
  plus: "M12 5v14M5 12h14",
  sound: "M4 9.5h3.5L12 5.5v13l-4.5-4H4Zm11.5-.5a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  talk: "M6 5h12a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3Z",
  tick: "m5 12.5 4.5 4.5L19 7.5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const path = document.createElementNS(namespace, "path");
  path.setAttribute("d", PATHS[name]);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}
