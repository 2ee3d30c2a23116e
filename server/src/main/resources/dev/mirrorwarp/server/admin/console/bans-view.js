import { ban, unban } from "./actions.js";
import { ask } from "./api.js";
import { h } from "./dom.js";
import { duration, quoted, section } from "./widgets.js";

/** @type {import("./main.js").View} */
export async function bansView({ player = "" }) {
  const input = h("input", { name: "player", value: player, maxlength: "128", autocapitalize: "off" });
  const form = h("form", { class: "filter" }, h("label", {}, "Player", input));
  return [section("bans", "Bans", form, ...(player ? await banOf(player) : []))];
}

/** @param {string} player */
async function banOf(player) {
  /** @type {{ banned: boolean, seconds: number, reason: string }} */
  const { banned, seconds, reason } = await ask("banned", { player });
  return [
    h("p", {}, quoted(player), banned ? ` is banned for another ${duration(seconds)}.` : " is not banned."),
    reason && h("p", {}, "Reason: ", quoted(reason)),
    h("p", { class: "buttons" }, ban(player), banned && unban(player)),
  ];
}
