import { element, setText } from "/arena/dom.js";
import { play, watch } from "/arena/game.js";
import { join } from "/mirrorwarp/mirrorwarp.js";
import { colourOf, showPanel } from "/panel/panel.js";

/** @import { ArenaRoom } from "/arena/types.js" */

const ROOM = "demo";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** The mirrors are one mesh, so the guest has one credential whichever they choose. */
const storage = {
  getItem: () => sessionStorage.getItem("guest"),
  /** @type {(key: string, token: string) => void} */
  setItem: (_key, token) => sessionStorage.setItem("guest", token),
  removeItem: () => sessionStorage.removeItem("guest"),
};

/** @type {ArenaRoom | undefined} */
let room;
/** Each change of home waits for the one before. */
let moving = Promise.resolve();

const panel = await showPanel(part("panel"));
const asked = new URLSearchParams(location.search).get("mirror");
let home = Math.max(
  0,
  panel.state.mirrors.findIndex((mirror) => mirror.name === asked),
);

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
    button.blur();
    moving = moving.then(() => playOn(number));
  });
  void spectate(url, view, stage);
  return { button, view, distance };
});
part("homes").append(...places.map((place) => place.button), roundTrip);
part("views").append(...places.map((place) => place.view));
panel.onChange(arrange);
moving = playOn(home);

/**
 * Watches through a connection of its own, which stays with its mirror.
 * @param {string} url
 * @param {HTMLElement} view
 * @param {HTMLElement} stage
 */
async function spectate(url, view, stage) {
  for (;;) {
    try {
      /** @type {ArenaRoom} */
      const seat = await join(url, { room: ROOM, discover: false, storage: null });
      view.classList.remove("away");
      seat.on("status", (status) => view.classList.toggle("away", status !== "connected"));
      watch(seat, stage, () => room?.player ?? "");
      await seat.closed;
    } catch {
      view.classList.add("away");
    }
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

/** @param {number} number */
async function playOn(number) {
  const { url, name } = panel.state.mirrors[number];
  room?.close();
  room = undefined;
  home = number;
  history.replaceState(null, "", `?mirror=${name}`);
  arrange();
  part("stage").replaceChildren(element("p", "banner", "Connecting…"));
  try {
    /** @type {ArenaRoom} */
    const joined = await join(url, { room: ROOM, storage });
    room = joined;
    // A fighter wears their home's colour.
    const wearColour = () => {
      const name = joined.table("profiles").get(joined.player)?.name;
      if (name && joined.status === "connected") joined.send("Enter", { profile: { name, colour: home } });
    };
    joined.on("status", arrange);
    joined.on("status", wearColour);
    wearColour();
    play(joined, part("stage"), part("board"), () => home);
  } catch (error) {
    part("stage").replaceChildren(element("p", "banner", `Cannot join. ${error}`));
  }
}

/** Shows which mirror is home, which a failover can change too, and how far the others are from it. */
function arrange() {
  const { mirrors } = panel.state;
  if (room) home = mirrors.findIndex((mirror) => mirror.name === room?.mirror);
  setText(roundTrip, room?.status === "connected" ? `${room.clock.roundTripMs.toFixed(1)} ms round trip from you` : "");
  places.forEach(({ button, view, distance }, number) => {
    button.ariaPressed = `${number === home}`;
    view.hidden = number === home;
    setText(distance, `${mirrors[home].roundTripsMs[number]} ms from ${mirrors[home].title}`);
  });
}
