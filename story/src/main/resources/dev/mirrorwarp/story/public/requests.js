const TIMEOUT_MS = 5_000;
const RETRY_MS = 500;

/** @returns {Promise<void>} */
export function pause() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

/**
 * Asks the page's server until it answers.
 * @param {string} path
 * @param {() => void} [onFailure]
 * @returns {Promise<any>}
 */
export async function fetchJson(path, onFailure) {
  for (; ; await pause()) {
    try {
      const response = await fetch(path, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (response.ok) return await response.json();
    } catch {
      // It is down, or the line is.
    }
    onFailure?.();
  }
}
