import { element, setText } from "/arena/dom.js";
import { Visit } from "/arena/visit.js";
import { colourOf, showPanel } from "/panel/panel.js";
import { SideView } from "./side-view.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Visit | undefined} */
let visit;
let ending = new AbortController();

const panel = await showPanel(part("panel"));
const asked = new URLSearchParams(location.search).get("mirror");
/** The mirror that the player chose. It is their home unless it is out, or has been. */
let chosen = Math.max(
  0,
  panel.state.mirrors.findIndex((mirror) => mirror.name === asked),
);
let home = chosen;

/** @type {import("/arena/visit.js").Page} */
const page = {
  stage: part("stage"),
  board: part("board"),
  lobby: part("lobby"),
  openRoom: "demo",
  // A fighter wears their home's colour.
  colour: () => home,
  onChange: arrange,
};

const roundTrip = element("span", "distance");
const places = panel.state.mirrors.map(({ title, url }, number) => {
  const button = element("button", "", title);
  const stage = element("div", "stage");
  const distance = element("span", "distance");
  const view = element(
    "figure",
    "",
    element("figcaption", "", "As", element("b", "", title), "sees it", distance),
    stage,
  );
  for (const each of [button, view]) each.style.setProperty("--colour", colourOf(number));
  button.addEventListener("click", () => {
    choose(number);
    // To leave a home for a mirror that is out would only risk the seat.
    if (isIn(number)) moving = move(moving);
  });
  return { button, view, distance, sideView: new SideView(url, view, stage) };
});
part("homes").append(...places.map((place) => place.button), roundTrip);
part("views").append(...places.map((place) => place.view));
panel.onChange(arrange);
choose(chosen);
let moving = move(Promise.resolve());

/** @param {number} number */
function isIn(number) {
  return ["active", "overloaded", "starting"].includes(panel.state.mirrors[number].state);
}

/** @param {number} number */
function choose(number) {
  chosen = number;
  const address = new URL(location.href);
  address.searchParams.set("mirror", panel.state.mirrors[number].name);
  history.replaceState(null, "", address);
  arrange();
}

/**
 * Plays on the chosen mirror, or on any other while that one is out.
 * @param {Promise<void>} earlier a change of home whose join could otherwise replace this one's
 */
async function move(earlier) {
  ending.abort();
  ending = new AbortController();
  const { signal } = ending;
  await earlier;
  visit = undefined;
  home = chosen;
  arrange();
  const urls = panel.state.mirrors.map(({ url }) => url);
  visit = await Visit.begin(() => (isIn(chosen) ? urls[chosen] : urls), page, signal);
}

/** Shows which mirror is home, which a failover can change too, and has the others show the player's room. */
function arrange() {
  const { mirrors } = panel.state;
  const room = visit?.room;
  if (room) home = mirrors.findIndex((mirror) => mirror.name === room.mirror);
  const isSeated = room?.status === "connected";
  setText(roundTrip, isSeated ? `${room.clock.roundTripMs.toFixed(1)} ms round trip from you` : "");
  const { title, state } = mirrors[chosen];
  const isDetour = isSeated && home !== chosen && !isIn(chosen);
  setText(part("detour"), isDetour ? `${title} is ${state}, so you play on ${mirrors[home].title}.` : "");
  places.forEach(({ button, view, distance, sideView }, number) => {
    button.ariaPressed = `${number === home}`;
    button.classList.toggle("out", !isIn(number));
    view.hidden = number === home;
    setText(distance, `${mirrors[home].roundTripsMs[number]} ms from ${mirrors[home].title}`);
    if (room) sideView.follow(room);
  });
}
