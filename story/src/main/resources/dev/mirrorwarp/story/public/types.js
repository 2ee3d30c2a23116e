/**
 * @typedef {{ verb: string, what: string, whom: string }} Act
 * @typedef {{ label: string, act: Act, barred: boolean }} Choice
 * @typedef {{ name: string, text: string, played: boolean, choices: Choice[] }} Subject
 * @typedef {{ id: string, name: string, text: string, hasStandIn: boolean }} Billing
 * @typedef {{ title: string, intro: string, roles: Billing[], maxSpeech: number }} Playbill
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
 */

/**
 * @typedef {object} Performance
 * @property {{
 *   playbill: { key: string, value: Playbill },
 *   cast: { key: string, value: { player: string, entered: boolean } },
 *   parts: { key: string, value: Part },
 *   scenes: { key: string, value: Scene },
 *   lines: { key: { hearer: string, source: string, position: number }, value: Line },
 *   ending: { key: string, value: { name: string, text: string } },
 *   book: { key: number, value: string },
 * }} tables
 * @property {{
 *   Choose: { role: string },
 *   Enter: { ticket: number },
 *   Act: Act,
 *   Move: { action: string, role: string },
 *   Say: { text: string },
 * }} commands
 * @property {{}} effects
 */

/** @typedef {import("/mirrorwarp/mirrorwarp.js").Room<Performance>} Room */

export {};
