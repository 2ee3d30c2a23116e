/**
 * As for any event listener, a failure is reported and the rest still runs. Node would exit on an uncaught error.
 * @param {unknown} error
 */
export const report = (error) => (globalThis.reportError ?? console.error)(error);

/** Calls listeners by topic, in the order of the news, and never from within one another. */
export class Announcer {
  /** @type {Map<string, Set<(news: any) => void>>} */
  #listeners = new Map();
  /** @type {{ topic: string, news: unknown }[]} */
  #queue = [];
  #flushing = false;

  /**
   * @param {string} topic
   * @param {(news: any) => void} listener
   * @returns {() => void} stops it
   */
  on(topic, listener) {
    const listeners = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * @param {string} topic
   * @param {unknown} [news]
   */
  add(topic, news) {
    this.#queue.push({ topic, news });
  }

  flush() {
    if (this.#flushing) return;
    this.#flushing = true;
    for (const { topic, news } of this.#queue) {
      for (const listener of [...(this.#listeners.get(topic) ?? [])]) {
        try {
          listener(news);
        } catch (error) {
          report(error);
        }
      }
    }
    this.#queue = [];
    this.#flushing = false;
  }
}
