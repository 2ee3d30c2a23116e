const CONTROLS = "select, input[type=range], button";

/**
 * Has a control that was used with a pointer give the keys back to the game. One that was reached by Tab keeps them, so
 * the page still works without a pointer.
 */
export function returnKeysToGame() {
  let usesPointer = false;
  /** @type {HTMLIFrameElement | undefined} where the game was, if it is in a frame */
  let frame;

  /** Returns whether a control had the focus. */
  function release() {
    const focused = document.activeElement;
    if (!usesPointer || !(focused instanceof HTMLElement) || !focused.matches(CONTROLS)) return false;
    focused.blur();
    frame?.focus({ preventScroll: true });
    return true;
  }

  addEventListener("pointerdown", () => {
    usesPointer = true;
    if (document.activeElement instanceof HTMLIFrameElement) frame = document.activeElement;
  });
  addEventListener("change", release);
  // A click on a menu opens it.
  addEventListener("click", () => document.activeElement instanceof HTMLSelectElement || release());
  // A menu that closes with no new choice sends no event, so the next key has to do it.
  addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Tab") usesPointer = false;
      else if (!event.ctrlKey && !event.metaKey && /^(Arrow|Key|Space)/.test(event.code) && release())
        event.preventDefault();
    },
    { capture: true },
  );
}
