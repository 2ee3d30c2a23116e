import { find, make, reconcile, write } from "./dom.js";
import { word } from "./words.js";

/** @import { Part, Playbill, Room } from "./types.js" */

/**
 * @param {Room} room
 * @param {Playbill} playbill
 * @param {(command: "Choose" | "Release", role: string) => void} send
 */
export function showRoles(room, playbill, send) {
  const cast = room.table("cast");
  const earlier = room.table("parts").get(room.player)?.role;
  write(find("#intro"), playbill.intro);
  const items = reconcile(find("#roles"), playbill.roles, (role) => {
    const button = make(
      "button",
      { type: "button" },
      make("b", {}, role.name),
      make("span", {}, role.text),
      make("small"),
    );
    button.addEventListener("click", () => button.ariaDisabled !== "true" && send("Choose", role.id));
    return make("li", {}, button);
  });
  const mine = playbill.roles.find((role) => cast.get(role.id)?.player === room.player);
  playbill.roles.forEach((role, index) => {
    const seat = cast.get(role.id);
    const free = role.hasStandIn ? "free_with_agent" : "free";
    const barred = seat !== undefined || mine !== undefined || (earlier ?? role.id) !== role.id;
    find("button", items[index]).ariaDisabled = String(barred);
    write(find("small", items[index]), word(role === mine ? "claiming" : !seat ? free : seat.away ? "away" : "taken"));
  });
  write(find("#full"), word(earlier ? "given_up" : "all_taken"));
  find("#full").hidden = mine !== undefined || (!earlier && cast.size < playbill.roles.length);

  const isHost = room.table("host").get("") === room.player && !room.table("ending").has("");
  const absent = playbill.roles.filter((role) => isHost && cast.get(role.id)?.away);
  for (const list of document.querySelectorAll(".absent")) {
    reconcile(list, absent, (role) => {
      const button = make("button", { type: "button" }, role.release);
      button.addEventListener("click", () => send("Release", role.id));
      return make("li", {}, button);
    });
  }
}

/**
 * @param {Room} room
 * @param {Playbill} playbill
 * @param {Part} part
 */
export function showPart(room, playbill, part) {
  const cast = room.table("cast");
  const role = playbill.roles.find((each) => each.id === part.role);
  write(find("#part"), role?.yours ?? "");
  write(find("#billing"), role?.text ?? "");
  for (const secret of document.querySelectorAll(".secret")) {
    secret.toggleAttribute("hidden", !part.secret);
    write(find("p", secret), part.secret);
  }
  const begun = room.table("begun").has("");
  write(find("#waiting"), `${playbill.counts[cast.size]} ${word(begun ? "begun" : "not_begun")}`);
}
