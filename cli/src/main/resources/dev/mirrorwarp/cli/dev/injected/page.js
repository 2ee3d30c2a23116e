// "mirrorwarp dev" puts this into each of a game's pages. It reports the page's errors, and reloads a page that has a tab
// of its own. It is no module, so that it runs before the page's scripts.
{
  const POLL_MS = 500;
  const { server, edition } = /** @type {HTMLElement} */ (document.currentScript).dataset;

  /** @param {string} text */
  const report = (text) =>
    void fetch(`${server}dev/error?edition=${edition}`, { method: "POST", body: text.slice(0, 1000) }).catch(() => {});

  /** @param {string} url */
  const fileOf = (url) => {
    const { origin, pathname } = new URL(url, location.href);
    return origin === location.origin ? pathname.slice(1).replace(/(^|\/)$/, "$1index.html") : url;
  };

  /**
   * The innermost line of the page's own, since the client throws when it is misused.
   * @param {unknown} error
   */
  const lineIn = (error) =>
    [...(error instanceof Error ? (error.stack ?? "") : "").matchAll(/(https?:\/\/[^\s()]+):(\d+):\d+\)?$/gm)]
      .map(([, url, line]) => `${fileOf(url)}:${line}`)
      .find((line) => !line.startsWith("mirrorwarp/"));

  /** @param {Element} element */
  const reportMissing = (element) => {
    // A module fails as a whole, without naming the import that was missing.
    const missing = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"))
      .filter(({ responseStatus, name }) => responseStatus === 404 && /\.m?js\b/.test(name))
      .map(({ name }) => fileOf(name));
    const file = fileOf(element.getAttribute("src") ?? element.getAttribute("href") ?? "");
    const imports = element.localName === "script" && !missing.includes(file) ? missing : [];
    report(`${file} could not be loaded${imports.length > 0 ? `, for want of ${imports.join(" or ")}` : ""}`);
  };

  /**
   * @param {unknown} error
   * @param {string} place for an error whose stack has no line of the page's
   */
  const reportThrown = (error, place, text = `${error}`) =>
    report(
      error instanceof Error && error.name === "Closed"
        ? `a join was refused: ${error.message}`
        : `${lineIn(error) ?? place}: ${text}`,
    );

  addEventListener(
    "error",
    (event) => {
      if (event.target instanceof Element) return reportMissing(event.target);
      reportThrown(event.error, `${fileOf(event.filename)}:${event.lineno}`, event.message.replace(/^Uncaught /, ""));
    },
    { capture: true },
  );
  addEventListener("unhandledrejection", ({ reason }) => reportThrown(reason, fileOf("")));

  /** The mirror that served this page. After a restart of the command it has another port. */
  let home = "";

  /** Resolves to whether the page is on its way to a newer edition. */
  const follow = async () => {
    /** @type {import("../public/dev.js").DevState} */
    const state = await (await fetch(`${server}dev/state`)).json();
    const pages = Object.entries(state.pages);
    home ||= pages.find(([, url]) => new URL(url).port === location.port)?.[0] ?? "";
    const url = state.pages[home] ?? (state.starting ? undefined : pages[0]?.[1]);
    if (state.edition === edition || !url) return false;
    const { port } = new URL(url);
    if (port === location.port) location.reload();
    else location.replace(Object.assign(new URL(location.href), { port }));
    return true;
  };

  const poll = async () => {
    // It fails while the command is stopped.
    if (!(await follow().catch(() => false))) setTimeout(poll, POLL_MS);
  };
  // The page around a frame reloads it, even if the frame has lost this script.
  if (window.top === window) void poll();
}
