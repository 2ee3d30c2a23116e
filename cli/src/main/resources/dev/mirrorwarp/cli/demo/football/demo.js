import { part, write } from "/football/dom.js";
import { Screen } from "/football/screen.js";
import { Seat } from "/football/seat.js";
import { showPanel } from "/panel/panel.js";

/**
 * @typedef {object} Routes
 * @property {string[]} urls where the players of each region connect
 * @property {number | null} oneServer the mirror that has all players, if one does
 */

/** Far from the best place for one server, so that the switch makes a difference. */
const DEFAULT_REGION = "california";

/** @returns {Promise<Routes>} */
const fetchRoutes = async () => (await fetch("/routes")).json();

const screen = new Screen(part(document, "#game"));
const seat = new Seat(screen, "demo");
const panel = await showPanel(part(document, "#panel"));
let routes = await fetchRoutes();
let refreshing = Promise.resolve();

const region = /** @type {HTMLSelectElement} */ (part(document, "#region"));
region.append(...panel.state.mirrors.map(({ title, name }) => new Option(title, name)));
region.value = new URLSearchParams(location.search).get("region") ?? "";
region.value ||= DEFAULT_REGION;
region.addEventListener("change", () => {
  history.replaceState(null, "", `?region=${region.value}`);
  for (const figure of servers.querySelectorAll("small")) figure.textContent = "";
  connect();
});

const servers = /** @type {HTMLFieldSetElement} */ (part(document, "#servers"));
const buttons = [...servers.querySelectorAll("button")];
// As with the panel, another site could frame this page and trick its visitor into clicking.
servers.disabled = window.top !== window;
for (const button of buttons) {
  // If it fails, the switch stays where it is.
  button.addEventListener("click", () => panel.set("servers", button.value).then(refresh, () => {}));
}

panel.onChange(refresh);
connect();
describe();

/** The room would reconnect by itself, but it backs off further each time that the switch cuts its connection. */
function connect() {
  seat.moveTo(routes.urls[region.selectedIndex]);
}

/** Follows the switch, which another tab may have moved. One request at a time, so that no old answer undoes a new one. */
function refresh() {
  refreshing = refreshing.then(async () => {
    const before = routes;
    routes = await fetchRoutes().catch(() => before);
    if (routes.oneServer !== before.oneServer) connect();
    describe();
  });
}

function describe() {
  const { mirrors } = panel.state;
  const server = routes.oneServer === null ? undefined : mirrors[routes.oneServer];
  const chosen = buttons[server ? 1 : 0];
  for (const button of buttons) button.ariaPressed = `${button === chosen}`;
  // Each side keeps its last figure, for comparison with the other.
  if (screen.answerMs !== undefined) write(chosen, "small", `${Math.round(screen.answerMs)} ms`);

  const home = seat.room?.status === "connected" && mirrors.find(({ name }) => name === seat.room?.mirror);
  const isDown = server?.state === "down";
  part(document, "#route").classList.toggle("bad", isDown);
  if (isDown) write(document, "#route", `The one server, in ${server.title}, is down. Revive it, or switch back.`);
  else if (!home) write(document, "#route", "Connecting…");
  else if (server) write(document, "#route", `Everyone plays on one server, in ${home.title}.`);
  else write(document, "#route", `You play on the mirror in ${home.title}.`);
}
