import { ApiError, ask } from "./api.js";
import { h } from "./dom.js";
import { note, quoted, sentence } from "./widgets.js";

/** @import { Child } from "./dom.js" */

/**
 * Something that an operator can do.
 * @typedef {object} Action
 * @property {string} verb for its buttons
 * @property {(string | { name: string })[]} target what it acts on, in words and names
 * @property {string} effect what the operator should know first
 * @property {string} endpoint
 * @property {Field[]} [fields] what the operator has to fill in
 * @property {(key: string, values: Record<string, string>) => object | string} request the values are in JSON
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} type
 * @property {unknown} example a field with a string here takes plain text, and any other takes JSON
 * @property {unknown[]} choices
 */

/**
 * A button that asks before it acts.
 * @param {Action} action
 */
export function actionButton(action) {
  // A title is plain text, so characters isolate the names in it.
  const target = action.target.map((part) => (typeof part === "string" ? part : `“\u2068${part.name}\u2069”`));
  const button = h("button", { type: "button", title: `${action.verb} ${target.join("")}` }, action.verb);
  // A button stays on the page for as long as it looks the same, so all that its action depends on has to show.
  button.dataset.fields = JSON.stringify(action.fields ?? []);
  button.onclick = () => new Confirmation(action);
  return button;
}

/** Takes an action through its form, the question and the answer. */
class Confirmation {
  #action;
  #dialog = h("dialog");
  #inputs;

  /** @param {Action} action */
  constructor(action) {
    this.#action = action;
    this.#inputs = (action.fields ?? []).map((field) => ({ field, input: inputFor(field) }));
    this.#dialog.onclose = () => this.#dialog.remove();
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    if (this.#inputs.length > 0) this.#fillIn();
    else this.#confirm();
  }

  #fillIn() {
    const labels = this.#inputs.map(({ field, input }) =>
      h("label", {}, field.name, h("small", {}, field.type), input),
    );
    this.#show(labels, "Cancel", ["Review", () => this.#confirm()]);
    this.#inputs[0].input.focus();
  }

  #confirm() {
    const values = Object.fromEntries(this.#inputs.map(({ field, input }) => [field.name, jsonOf(field, input.value)]));
    const request = this.#action.request(freshKey(), values);
    const lines = Object.entries(values).map(([name, json]) => h("p", {}, `${name}: `, h("code", {}, quoted(json))));
    this.#show([...lines, note(this.#action.effect)], "Cancel", [this.#action.verb, () => void this.#send(request)]);
  }

  /** @param {object | string} request it keeps its key when it is sent again, and so applies once */
  async #send(request) {
    this.#show([note("Waiting for the final answer…")], "Dismiss");
    try {
      const { outcome = "APPLIED", reason } = await ask(this.#action.endpoint, request);
      if (outcome === "APPLIED") this.#show([verdict("good", "Done.")], "Dismiss");
      else if (outcome === "REJECTED") this.#refused("Rejected: ", reason);
      else this.#refused("Failed: ", "its rule threw, and changed nothing. See the mirror's log.");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!error.isTemporary) return this.#refused("Refused: ", error.message);
      const unknown = [
        verdict("bad", sentence(error.message)),
        note("It may yet apply. Trying again from here cannot apply it twice."),
      ];
      this.#show(unknown, "Dismiss", ["Try again", () => void this.#send(request)]);
    }
  }

  /** @type {(word: string, reason: string) => void} */
  #refused(word, reason) {
    const text = [verdict("bad", word, quoted(reason))];
    this.#show(text, "Dismiss", this.#inputs.length > 0 ? ["Edit", () => this.#fillIn()] : undefined);
  }

  /**
   * The focus goes to the way out, so that a second Enter confirms nothing.
   * @param {Child[]} content
   * @param {string} exit
   * @param {[label: string, onClick: () => void]} [onward]
   */
  #show(content, exit, onward) {
    const { verb, target } = this.#action;
    const leave = h("button", { type: "button" }, exit);
    leave.onclick = () => this.#dialog.close();
    const proceed = onward && h("button", { class: "primary" }, onward[0]);
    // Nor does the second click of a double click.
    proceed?.addEventListener("click", (click) => click.detail > 1 && click.preventDefault());
    const form = h(
      "form",
      {},
      h(
        "h2",
        {},
        `${verb} `,
        ...target.flatMap((part) => (typeof part === "string" ? [part] : ["“", quoted(part.name), "”"])),
      ),
      ...content,
      h("p", { class: "buttons" }, leave, proceed),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      onward?.[1]();
    };
    this.#dialog.replaceChildren(form);
    leave.focus();
  }
}

/** @type {(tone: string, ...text: Child[]) => HTMLElement} */
const verdict = (tone, ...text) => h("p", { class: `verdict ${tone}`, role: "alert" }, ...text);

/** @param {Field} field */
function inputFor(field) {
  if (field.choices.length > 0) {
    const options = field.choices.map((choice) => h("option", { value: JSON.stringify(choice) }, String(choice)));
    return h("select", { name: field.name }, ...options);
  }
  const value = isText(field) ? String(field.example) : JSON.stringify(field.example);
  const input = h("input", { name: field.name, value, autocomplete: "off", autocapitalize: "off" });
  input.oninput = () => input.setCustomValidity(isJson(jsonOf(field, input.value)) ? "" : "This must be JSON.");
  return input;
}

/** @param {Field} field */
const isText = (field) => typeof field.example === "string" && field.choices.length === 0;

/**
 * JSON goes as it was typed, so that a `long` keeps all its digits.
 * @type {(field: Field, typed: string) => string}
 */
const jsonOf = (field, typed) => (isText(field) ? JSON.stringify(typed) : typed);

/** @param {string} text */
function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** `randomUUID` is missing from a page that came over plain HTTP. */
const freshKey = () =>
  `console-${[...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-")}`;
