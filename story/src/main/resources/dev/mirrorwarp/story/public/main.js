import { showPart, showRoles } from "./casting.js";
import { bidFarewell, connect } from "./connection.js";
import { find, write } from "./dom.js";
import { followDraft } from "./draft.js";
import { showFinale } from "./finale.js";
import { offerInvitation, readAddress, startAgain } from "./invitation.js";
import { follow, showNarration } from "./narration.js";
import { notify, showConnected, showWaiting } from "./notices.js";
import { fetchJson } from "./requests.js";
import { showScene } from "./scene.js";
import { tabStorage } from "./storage.js";
import { useWording, word } from "./words.js";

/** @import { Receipt } from "/mirrorwarp/mirrorwarp.js" */
/** @import { Act, Room } from "./types.js" */

const RESTARTED = "story restarted";

const address = readAddress();

// A page that comes back from the browser's cache has lost its connection.
addEventListener("pageshow", (event) => event.persisted && location.reload());

try {
  const wording = await fetchJson("words.json");
  useWording({ ...wording, words: new Map(Object.entries(wording.words)) });
  await followDraft(restart);
  showWaiting("connecting");
  play(await connect(address));
} catch (fault) {
  bidFarewell(fault, address.name);
}

function restart() {
  if (document.body.dataset.view) tabStorage.set(RESTARTED, "yes");
  startAgain(address.name);
}

/** @param {Room} room */
function play(room) {
  const speech = /** @type {HTMLInputElement} */ (find("#speech"));
  const part = () => room.table("parts").get(room.player);
  find("#enter").addEventListener("click", () => report(room.send("Enter", { ticket: part()?.ticket ?? 0 })));
  for (const button of document.querySelectorAll(".give-up button")) {
    button.addEventListener("click", () => {
      button.closest("details")?.removeAttribute("open");
      void report(room.send("Release", { role: part()?.role ?? "" }));
    });
  }
  find("#chat").addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = speech.value;
    speech.value = "";
    follow();
    if (await report(room.send("Say", { text }))) speech.value ||= text;
  });
  const showStatus = () => {
    if (room.status === "connected") showConnected(room.mirror);
    else if (room.status === "reconnecting") showWaiting("reconnecting");
  };
  room.on("status", showStatus);
  room.on("update", () => show(room));
  void room.closed.then((closed) => bidFarewell(closed, address.name));
  if (!room.table("bill").has("")) room.send("Open", {});
  offerInvitation(address.name);
  showStatus();
  show(room);
  if (tabStorage.get(RESTARTED)) notify(word("restarted"));
  tabStorage.remove(RESTARTED);
}

/** @param {Room} room */
function show(room) {
  const playbill = room.table("bill").get("");
  if (!playbill) return;
  const focused = document.activeElement;
  const part = room.table("parts").get(room.player);
  const seat = part && room.table("cast").get(part.role);
  const mine = seat?.player === room.player;
  const scene = room.table("scenes").get(room.player);
  const ending = room.table("ending").get("");
  const view = ending ? "ending" : !mine ? "choose" : seat.entered ? "place" : "part";
  const changed = document.body.dataset.view !== undefined && document.body.dataset.view !== view;

  useWording(playbill.wording);
  document.title = playbill.title;
  write(find("#title"), playbill.title);
  find("#speech").setAttribute("maxlength", String(playbill.maxSpeech));
  showRoles(room, playbill, (command, role) => void report(room.send(command, { role })));
  if (part) showPart(room, playbill, part);
  if (scene) showScene(scene, (act) => perform(room, act));
  if (ending) showFinale(room, playbill.title, ending);
  showNarration(room);

  document.body.dataset.view = view;
  find("#casting").hidden = view !== "choose";
  find("#wings").hidden = view !== "part";
  find("#stage").hidden = view !== "place" && view !== "ending";
  find("#page").hidden = !mine || !seat.entered;
  find("#scene").hidden = find("#chat").hidden = view !== "place";
  find("#finale").hidden = view !== "ending";
  // There is no scene while an ending is not yet final.
  find("#scene").ariaBusy = String(!scene);
  if (changed || !focused?.isConnected) find(`#${view}`).focus({ preventScroll: true });
}

/**
 * @param {Room} room
 * @param {Act} act
 */
function perform(room, act) {
  follow();
  const move = { action: act.what, role: "", puts: [], awaited: false };
  void report(act.verb === "MOVE" ? room.send("Move", move) : room.send("Act", act));
}

/**
 * Tells the player if a command is refused, and returns whether it was.
 * @param {Receipt} receipt
 */
async function report(receipt) {
  const outcome = await receipt.settled;
  if (outcome.state !== "refused") return false;
  if (outcome.reason !== "CLOSED") notify(outcome.reason === "REJECTED" ? outcome.detail : word("failed"));
  return true;
}
