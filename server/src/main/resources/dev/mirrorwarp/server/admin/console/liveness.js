/** Says whether what the page shows is current, and greys it out while it is not. */

/** What is older than this is not live. The page asks every second. */
export const MAX_AGE_MS = 3_000;

const REVIEW_MS = 250;

const indicator = /** @type {HTMLElement} */ (document.getElementById("liveness"));

/** By the wall clock, which goes on while the computer sleeps. */
let askedMs = Date.now();
let hasData = false;
let problem = "";

/** The page shows nothing, and has begun to load. */
export function loading() {
  askedMs = Date.now();
  hasData = false;
  failed("");
}

/**
 * The page shows a new answer.
 * @param {number} sinceMs when it was asked for
 * @param {string} doubt why it is old even so, or nothing
 */
export function answered(sinceMs, doubt) {
  askedMs = sinceMs;
  hasData = true;
  failed(doubt);
}

/** @param {string} why */
export function failed(why) {
  problem = why;
  review();
}

function review() {
  const why = problem || (Date.now() - askedMs > MAX_AGE_MS ? "waiting for the mirror" : "");
  const since = hasData ? ` Last updated at ${new Date(askedMs).toLocaleTimeString()}.` : "";
  const text = why ? `Not live: ${why}.${since}` : hasData ? "Live" : "Loading…";
  document.body.classList.toggle("stale", why !== "");
  if (indicator.textContent !== text) indicator.textContent = text;
}

// On a timer, since a mirror that hangs never fails a request in time.
setInterval(review, REVIEW_MS);
document.addEventListener("visibilitychange", review);
