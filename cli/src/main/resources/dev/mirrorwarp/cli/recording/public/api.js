/** @typedef {{ id: string, table: string, key: string, value: string, note: string, isGames: boolean }} Cell */
/**
 * @typedef {{ id: string, clock: string, rule: string, sender: string, record: string, outcome: string,
 *   effects: string[], reads: Cell[], writes: Cell[], rowsLeftOut: number }} Entry
 */
/**
 * @typedef {{ place: string, micros: number, clock: string, playing: boolean, percent: number, player: string,
 *   tables: { name: string, count: number, rows: Cell[] }[], events: Entry[] }} State
 */
/**
 * @typedef {{ game: string, room: string, lengthMicros: number, length: string, page: string, complete: boolean,
 *   surveyed: boolean, players: string[], marks: { micros: number, label: string, isFailure: boolean }[],
 *   warning: string }} Overview
 */

const PATIENCE_MS = 60_000;

export const key = location.hash.slice(1);

/**
 * Fails with a message for the user.
 * @param {string} path
 * @param {Record<string, string>} [query]
 * @param {string} [method]
 * @returns {Promise<any>}
 */
export async function ask(path, query = {}, method = "GET") {
  const response = await fetch(`/api/${path}?${new URLSearchParams({ ...query, key })}`, {
    method,
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error("The command has stopped. Run it again, and open the address that it prints.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
