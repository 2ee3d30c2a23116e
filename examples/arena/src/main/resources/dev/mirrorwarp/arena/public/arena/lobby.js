import { element, setText } from "./dom.js";
import { showLeaderboard } from "./leaderboard.js";
import { nameInput, typedName } from "./name.js";
import { findPrivateRoom, openPrivateRoom } from "./private-rooms.js";

/** @import { BoardRoom, ProfileRoom } from "./types.js" */

const NOTICE_MS = 12_000;
const RETRY_MS = 2000;

/** The bar above the game: the player's career and rank, and the ways into a quick match or a private room. */
export class Lobby {
  #profile;
  #root;
  #choose;
  #name = nameInput();
  #gold = element("b", "gold");
  #wins = element("span", "wins");
  #rank = element("span", "rank");
  #quick = button("quick", "Quick match", () => this.#toggleSearch());
  #back = button("back", "Leave", () => this.#go(async () => ""));
  #open = button("open", "Private room", () => this.#go(() => openPrivateRoom(this.#profile)));
  #code = Object.assign(element("input", ""), {
    type: "text",
    name: "code",
    ariaLabel: "A private room's code",
    placeholder: "Code",
    maxLength: 32,
    required: true,
    autocomplete: "off",
  });
  #byCode = element("form", "by-code", this.#code, element("button", "", "Join"));
  #ways = element("fieldset", "ways", this.#quick, this.#open, this.#byCode, this.#back);
  #status = Object.assign(element("span", "status"), { role: "status" });
  #secondPlayer = Object.assign(element("a", "", "Open a second player"), { target: "_blank", rel: "noopener" });
  #room = "";
  #isBusy = false;
  #notice = { text: "", timer: 0 };
  /** @type {BoardRoom | undefined} */
  #board;

  /**
   * @param {ProfileRoom} profile
   * @param {HTMLElement} root
   * @param {(room: string) => void} choose goes to a room, or back to the open one if the name is empty
   */
  constructor(profile, root, choose) {
    this.#profile = profile;
    this.#root = root;
    this.#choose = choose;
    const places = element("div", "");
    root.replaceChildren(
      element("p", "career", this.#name, this.#gold, this.#wins, this.#rank),
      element("details", "leaders", element("summary", "", "Leaderboard"), places),
      this.#ways,
      element("p", "hint", this.#status, " ", this.#secondPlayer),
    );
    this.#name.placeholder = "Your name";
    this.#name.addEventListener("change", () => {
      if (typedName(this.#name)) this.setName(typedName(this.#name));
      else this.#name.value = profile.table("career").get({})?.name ?? "";
      this.#name.blur();
    });
    this.#byCode.addEventListener("submit", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      void this.#go(() => findPrivateRoom(profile, this.#code.value));
    });

    profile.onChange("career", () => this.#showCareer());
    profile.onChange("search", ({ value, previous }) => {
      if (value?.stage !== previous?.stage && value) this.say(value.reason && `No match: ${value.reason}.`);
      this.#showWays();
    });
    profile.on("status", () => this.#showWays());
    profile.onEffect("Paid", ({ value, stage }) => {
      if (stage === "final") this.say(`+${value.gold} gold for ${value.won ? "winning" : "playing"} the round`);
    });
    this.#showCareer();
    this.#showWays();
    void this.#followBoard(places);
  }

  /** @param {string} name */
  setName(name) {
    void this.#sayIfRefused(this.#profile.send("SetName", { name }));
  }

  /** @param {string} name of the room that the player fights in */
  showRoom(name) {
    this.#room = name;
    this.#showWays();
  }

  /**
   * Shows a line for a while.
   * @param {string} text
   */
  say(text) {
    clearTimeout(this.#notice.timer);
    this.#notice = { text, timer: text ? window.setTimeout(() => this.say(""), NOTICE_MS) : 0 };
    this.#showWays();
  }

  close() {
    clearTimeout(this.#notice.timer);
    this.#board?.close();
  }

  get #stage() {
    return this.#profile.table("search").get(this.#profile.player)?.stage;
  }

  /** @param {HTMLElement} places */
  async #followBoard(places) {
    try {
      /** @type {BoardRoom} */
      const board = await this.#profile.join("board:gold");
      if (this.#profile.status === "closed") return board.close();
      this.#board = board;
      showLeaderboard(board, places, this.#rank);
    } catch {
      places.replaceChildren("The leaderboard is out of reach. Trying again…");
      setTimeout(() => this.#profile.status === "closed" || this.#followBoard(places), RETRY_MS);
    }
  }

  #toggleSearch() {
    void this.#sayIfRefused(
      this.#stage === "SEARCHING"
        ? this.#profile.send("CancelSearch", {})
        : this.#profile.send("FindMatch", { mode: "duel" }),
    );
  }

  /** @param {import("/mirrorwarp/mirrorwarp.js").Receipt} receipt */
  async #sayIfRefused(receipt) {
    const outcome = await receipt.settled;
    if (outcome.state === "refused") this.say(`Sorry, ${outcome.detail || "the mirror did not take that"}. Try again.`);
  }

  /** @param {() => Promise<string>} find names a room */
  async #go(find) {
    this.#isBusy = true;
    this.say("");
    try {
      const room = await find();
      if (this.#stage) this.#profile.send("CancelSearch", {});
      this.#code.value = "";
      this.#choose(room);
    } catch (error) {
      this.say(`Sorry, ${error instanceof Error ? error.message : error}.`);
    }
    this.#isBusy = false;
    this.#showWays();
  }

  #showCareer() {
    const { name = "", gold = 0, wins = 0 } = this.#profile.table("career").get({}) ?? {};
    if (document.activeElement !== this.#name) this.#name.value = name;
    setText(this.#gold, `${gold} gold`);
    setText(this.#wins, `${wins} ${wins === 1 ? "win" : "wins"}`);
  }

  #showWays() {
    const [kind, code] = this.#room.split(":");
    const isSearching = this.#stage === "SEARCHING";
    const isMatched = this.#stage === "FOUND";
    this.#root.inert = this.#profile.status !== "connected";
    this.#ways.disabled = this.#isBusy;
    setText(this.#quick, isSearching ? "Cancel the search" : "Quick match");
    this.#quick.hidden = isMatched;
    this.#open.hidden = this.#byCode.hidden = isMatched || kind === "private";
    this.#back.hidden = !this.#open.hidden;

    let text = "The open arena. Each round that you finish pays gold.";
    if (kind === "private") text = `A private room. Its code is ${code}.`;
    if (isMatched) text = "A quick match: one round, one against one.";
    if (isSearching) text = "Waiting for another player to choose Quick match. Play on meanwhile.";
    if (this.#root.inert) text = "Not connected to a mirror.";
    setText(this.#status, this.#notice.text || text);
    this.#secondPlayer.href = location.href;
    this.#secondPlayer.hidden = !isSearching && (isMatched || kind !== "private");
  }
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} action
 */
function button(className, label, action) {
  const made = element("button", className, label);
  made.addEventListener("click", () => {
    // With the focus, it would take the space bar from the game.
    made.blur();
    action();
  });
  return made;
}
