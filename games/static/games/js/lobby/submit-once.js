/** A double tap opens one table, not two. The second would sit there until it was forfeited. */

const PATIENCE_MS = 5000;
let sentAt = -Infinity;

addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});

// The Back button can bring this page back just as it was.
addEventListener("pageshow", () => {
  sentAt = -Infinity;
});
