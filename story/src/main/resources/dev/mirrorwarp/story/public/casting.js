import { find, make, reconcile, write } from "./dom.js";

/** @import { Part, Playbill, Room } from "./types.js" */

/**
 * @param {Room} room
 * @param {Playbill} playbill
 * @param {(role: string) => void} choose
 */
export function showRoles(room, playbill, choose) {
  const cast = room.table("cast");
  const replaced = room.table("parts").has(room.player);
  write(find("#intro"), playbill.intro);
  const items = reconcile(find("#roles"), playbill.roles, (role) => {
    const button = make(
      "button",
      { type: "button" },
      make("b", { dir: "auto" }, role.name),
      make("span", { dir: "auto" }, role.text),
      make("small"),
    );
    button.addEventListener("click", () => button.ariaDisabled !== "true" && choose(role.id));
    return make("li", {}, button);
  });
  const mine = playbill.roles.find((role) => cast.get(role.id)?.player === room.player);
  playbill.roles.forEach((role, index) => {
    const free = role.hasStandIn ? "Free. An agent plays this role if nobody does" : "Free";
    find("button", items[index]).ariaDisabled = String(cast.has(role.id) || replaced || mine !== undefined);
    write(find("small", items[index]), role === mine ? "Yours in a moment…" : cast.has(role.id) ? "Taken" : free);
  });
  const why = replaced ? "Someone took over your role while you were away." : "Every role is taken.";
  write(find("#full"), `${why} Stay, and you can read the story when it ends.`);
  find("#full").hidden = mine !== undefined || (!replaced && cast.size < playbill.roles.length);
}

/**
 * @param {Room} room
 * @param {Playbill} playbill
 * @param {Part} part
 */
export function showPart(room, playbill, part) {
  const cast = room.table("cast");
  const role = playbill.roles.find((each) => each.id === part.role);
  write(find("#part"), `You are ${role?.name}`);
  write(find("#billing"), role?.text ?? "");
  write(find("summary"), `${role?.name}’s secret`);
  for (const secret of document.querySelectorAll(".secret")) {
    secret.toggleAttribute("hidden", !part.secret);
    write(find("p", secret), part.secret);
  }
  const begun = [...cast.values()].some((seat) => seat.entered);
  const count = `${cast.size} of ${playbill.roles.length} roles taken.`;
  write(
    find("#waiting"),
    `${count} ${begun ? "The story has begun." : "The story begins when the first of you steps in."}`,
  );
}
