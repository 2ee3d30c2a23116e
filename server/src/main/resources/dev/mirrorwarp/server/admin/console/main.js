import { ApiError, ask, session } from "./api.js";
import { bansView } from "./bans-view.js";
import { h, patch } from "./dom.js";
import * as liveness from "./liveness.js";
import { meshView } from "./mesh-view.js";
import { roomView } from "./room-view.js";
import { roomsView } from "./rooms-view.js";
import { addressOf, currentRoute } from "./route.js";
import { rulesView } from "./rules-view.js";
import { duration, quoted, sentence } from "./widgets.js";

/** @import { Status } from "./mesh-view.js" */
/** @import { Route } from "./route.js" */

/**
 * Asks the mirror, and returns what to show.
 * @typedef {(route: Route, status: Status) => Promise<import("./dom.js").Child[]>} View
 */

const REFRESH_MS = 1_000;

/** `isFinalState` marks those that are only as new as the last final cut. */
const HOME = { view: meshView, tab: "mesh", isFinalState: false };
const VIEWS = new Map([
  ["rooms", { view: roomsView, tab: "rooms", isFinalState: true }],
  ["room", { view: roomView, tab: "rooms", isFinalState: true }],
  ["rules", { view: rulesView, tab: "rules", isFinalState: false }],
  ["bans", { view: bansView, tab: "bans", isFinalState: true }],
]);

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const main = part("main");

/** Rises whenever the answers under way are no longer wanted. */
let generation = 0;
/** What the page is about. Other changes of route keep it on the screen until the next answer. */
let subject = "";

/** Shows the current route, and goes on showing it anew. */
async function follow() {
  const own = ++generation;
  const isWanted = () => own === generation;
  while (isWanted() && session.isOpen()) {
    if (!document.hidden) await refresh(currentRoute(), isWanted);
    await new Promise((resume) => setTimeout(resume, REFRESH_MS));
  }
}

/** @type {(route: Route, isWanted: () => boolean) => Promise<void>} */
async function refresh(route, isWanted) {
  const { view, isFinalState } = VIEWS.get(route.view ?? "") ?? HOME;
  const askedMs = Date.now();
  try {
    /** @type {Status} */
    const status = await ask("status");
    const content = await view(route, status).catch(explain);
    if (!isWanted()) return;
    patch(part("#mirror"), [`${status.name} · ${status.game}`]);
    document.title = `${status.name} · Mirrorwarp console`;
    patch(main, content);
    liveness.answered(askedMs, isFinalState ? doubtOf(status) : "");
  } catch (error) {
    if (!isWanted()) return;
    if (error instanceof ApiError && error.status === 401) signOut("The mirror does not take that token.");
    else liveness.failed(error instanceof Error ? error.message : String(error));
  }
}

/**
 * A refusal that will not pass, as for another mesh's room, takes the place of the view. A filter stays, to be mended.
 * @param {unknown} error
 */
function explain(error) {
  if (!(error instanceof ApiError) || error.isTemporary || error.status === 401) throw error;
  const filter = main.querySelector("form")?.cloneNode(true);
  return [h("section", {}, h("h2", {}, "Refused"), filter, h("p", { class: "bad" }, quoted(sentence(error.message))))];
}

/** @param {Status} status */
function doubtOf({ finalityLagMs, holdupText }) {
  if (finalityLagMs === null) return "the mirror is not active";
  if (finalityLagMs <= liveness.MAX_AGE_MS) return "";
  return `the last final state is ${duration(finalityLagMs / 1e3)} old${holdupText ? `, since ${holdupText}` : ""}`;
}

function navigate() {
  // A link may bring the token, as those of `mirrorwarp dev` do. It does not stay in the address.
  const { token, ...route } = currentRoute();
  if (token) {
    session.open(token);
    history.replaceState(null, "", addressOf(route));
  }
  const isOpen = session.isOpen();
  part("#sign-in").hidden = isOpen;
  part("header nav").hidden = !isOpen;
  part("#liveness").hidden = !isOpen;
  const tab = addressOf({ view: (VIEWS.get(route.view ?? "") ?? HOME).tab });
  for (const link of part("header nav").querySelectorAll("a")) link.ariaCurrent = link.hash === tab ? "page" : null;
  const next = JSON.stringify([isOpen, route.view, route.room]);
  if (next !== subject) {
    subject = next;
    main.replaceChildren();
    liveness.loading();
  }
  // After a link or the Back button, what was typed in a filter no longer holds.
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (main.querySelectorAll("[name]"))) {
    field.value = route[field.name] ?? "";
  }
  void follow();
}

/** @param {string} why */
function signOut(why) {
  session.close();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  patch(part("#mirror"), []);
  patch(part("#refusal"), [why]);
  navigate();
}

part("#sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (part("#token"));
  session.open(input.value.trim());
  input.value = "";
  navigate();
});
part("#sign-out").addEventListener("click", () => signOut(""));

// A view's filter is part of its route.
main.addEventListener("input", () => {
  const form = /** @type {HTMLFormElement} */ (main.querySelector("form"));
  const fields = /** @type {Route} */ (Object.fromEntries(new FormData(form)));
  history.replaceState(null, "", addressOf({ view: currentRoute().view, ...fields }));
  void follow();
});
main.addEventListener("submit", (event) => event.preventDefault());
main.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches(".pager a")) target.closest("section")?.scrollIntoView();
});
window.addEventListener("hashchange", navigate);
navigate();
