/**
 * The mirror's HTTP API. The token goes in a header and never in a cookie, so no request from another site can carry it.
 * @template T
 * @typedef {{ cut: number, rows: T[], next?: string }} Page
 */

const TOKEN = "mirrorwarp admin token";

/** Longer than the mirror waits for a command's answer. */
const TIMEOUT_MS = 12_000;

/** The request had no answer, which has status 0, or the mirror refused it. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {boolean} noSuchRoom
   */
  constructor(status, message, noSuchRoom = false) {
    super(message);
    this.status = status;
    this.noSuchRoom = noSuchRoom;
  }

  /** Whether the same request may succeed later. */
  get isTemporary() {
    return this.status === 0 || this.status >= 500;
  }
}

export const session = {
  isOpen: () => sessionStorage.getItem(TOKEN) !== null,
  /** @param {string} token */
  open: (token) => sessionStorage.setItem(TOKEN, token),
  close: () => sessionStorage.removeItem(TOKEN),
};

/**
 * @param {string} endpoint after `/v1/`
 * @param {object | string} request a string is JSON already
 * @returns {Promise<any>}
 */
export async function ask(endpoint, request = {}) {
  let response;
  let text;
  try {
    response = await fetch(`v1/${endpoint}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${sessionStorage.getItem(TOKEN)}` },
      body: typeof request === "string" ? request : JSON.stringify(request),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch {
    throw new ApiError(0, "the mirror does not answer");
  }
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson ? JSON.parse(text, keepDigits) : {};
  if (!response.ok || !isJson) {
    throw new ApiError(response.status, answer.error ?? `status ${response.status}`, answer.exists === false);
  }
  return answer;
}

/**
 * Keeps the digits of a game's `long` that a number would round.
 * @param {string} _key
 * @param {unknown} value
 * @param {{ source?: string }} [context]
 */
function keepDigits(_key, value, context) {
  const { rawJSON } = /** @type {{ rawJSON?: (text: string) => object }} */ (JSON);
  const isRounded = Number.isInteger(value) && !Number.isSafeInteger(value);
  return isRounded && rawJSON && context?.source ? rawJSON(context.source) : value;
}
