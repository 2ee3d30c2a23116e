import { find } from "./dom.js";
import { notify } from "./notices.js";
import { tabStorage } from "./storage.js";
import { word } from "./words.js";

/** What a chat or a mail may stick to either end of a link: a full stop, a bracket, a quote, a space and what follows it. */
const STRAYS = /^[^\p{L}\p{N}]+|(?<=^[0-9a-z]{16,})\s.*$|[^\p{L}\p{N}]+$/gsu;

const STARTING = "story starting";
const SIGNED_IN = "story token";

/**
 * What the page's address asks for. Only the bare address starts a performance, so a damaged invitation cannot pass for one.
 * @returns {{ name: string, starts: boolean, isNewcomer: boolean, token: string | undefined }}
 */
export function readAddress() {
  const address = new URL(location.href);
  const invited = address.searchParams.get("room");
  const fragment = new URLSearchParams(address.hash.slice(1));
  const token = fragment.get("token");
  if (token) tabStorage.set(SIGNED_IN, token);
  const name = invited?.replace(STRAYS, "") || freshName();
  address.hash = "";
  history.replaceState(null, "", address);
  return {
    name,
    starts: invited === null || tabStorage.get(STARTING) === name,
    isNewcomer: fragment.has("new"),
    token: token ?? tabStorage.get(SIGNED_IN),
  };
}

/**
 * Reloads the page, which then starts the performance if it does not exist. Two people who do this meet in the same one.
 * @param {string} name
 */
export function startAgain(name) {
  tabStorage.set(STARTING, name);
  putInAddress(name);
  location.reload();
}

/**
 * For a performance that the page has joined.
 * @param {string} name
 */
export function offerInvitation(name) {
  tabStorage.remove(STARTING);
  putInAddress(name);
  const link = new URL(`?${new URLSearchParams({ room: name })}`, location.href).href;
  const field = /** @type {HTMLInputElement} */ (find("#link"));
  const button = find("#invite");
  field.value = link;
  find("#another").setAttribute("href", `${link}#new`);
  button.hidden = false;
  button.addEventListener("click", () => {
    const open = !find("#invitation").toggleAttribute("hidden");
    button.ariaExpanded = String(open);
    if (!open) return;
    field.focus();
    field.select();
    navigator.clipboard?.writeText(link).then(
      () => notify(word("copied")),
      () => {}, // It is selected, to be copied by hand.
    );
  });
}

/** @param {string} name */
function putInAddress(name) {
  const address = new URL(location.href);
  address.searchParams.set("room", name);
  history.replaceState(null, "", address);
}

function freshName() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((number) => number.toString(36).padStart(7, "0")).join("");
}
