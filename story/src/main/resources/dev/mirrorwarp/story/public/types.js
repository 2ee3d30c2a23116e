/**
 * @typedef {{ verb: string, what: string, whom: string }} Act
 * @typedef {{ label: string, description: string, act: Act, barred: boolean }} Choice
 * @typedef {{ name: string, text: string, played: boolean, choices: Choice[] }} Subject
 * @typedef {{ id: string, name: string, text: string, hasStandIn: boolean, yours: string, release: string }} Billing
 * @typedef {{ language: string, rightToLeft: boolean, words: Map<string, string> }} Wording
 * @typedef {{ title: string, intro: string, roles: Billing[], counts: string[], maxSpeech: number, wording: Wording }} Playbill
 * @typedef {{ role: string, secret: string, ticket: number }} Part
 * @typedef {{ micros: number, order: number, tone: string, heading: string, text: string }} Line
 */

/**
 * @typedef {object} Landmark
 * @property {string} id
 * @property {string} name
 * @property {number} column
 * @property {number} row
 * @property {boolean} here
 * @property {boolean} visited
 * @property {string[]} exits
 * @property {string} description
 */

/**
 * @typedef {object} Scene
 * @property {string} place
 * @property {string} text
 * @property {Choice[]} exits
 * @property {Choice[]} actions
 * @property {Subject[]} company
 * @property {Subject[]} things
 * @property {Subject[]} inventory
 * @property {Landmark[]} map
 * @property {string} prompt
 */

/**
 * @typedef {object} Performance
 * @property {{
 *   bill: { key: string, value: Playbill },
 *   host: { key: string, value: string },
 *   begun: { key: string, value: boolean },
 *   cast: { key: string, value: { player: string, entered: boolean, away: boolean } },
 *   parts: { key: string, value: Part },
 *   scenes: { key: string, value: Scene },
 *   lines: { key: { hearer: string, source: string, position: number }, value: Line },
 *   ending: { key: string, value: { name: string, text: string } },
 *   book: { key: number, value: { text: string } },
 * }} tables
 * @property {{
 *   Open: {},
 *   Release: { role: string },
 *   Choose: { role: string },
 *   Enter: { ticket: number },
 *   Act: Act,
 *   Move: { action: string, role: string, puts: { item: string, place: string }[], awaited: boolean },
 *   Say: { text: string },
 * }} commands
 * @property {{}} effects
 */

/** @typedef {import("/mirrorwarp/mirrorwarp.js").Room<Performance>} Room */

export {};
