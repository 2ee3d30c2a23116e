import { actionButton } from "./confirm.js";

/** @import { Field } from "./confirm.js" */

/** @type {Record<string, number>} */
const BAN_SECONDS = {
  "1 hour": 3_600,
  "1 day": 86_400,
  "7 days": 7 * 86_400,
  "30 days": 30 * 86_400,
  "1 year": 365 * 86_400,
  "100 years": 36_500 * 86_400,
};

/** @type {(room: string, player: string) => HTMLElement} */
export const kick = (room, player) =>
  actionButton({
    verb: "Kick",
    target: [{ name: player }, " from ", { name: room }],
    effect: "They lose their seat, and may join again.",
    endpoint: "kick",
    request: (key) => ({ room, key, player }),
  });

/** @param {string} player */
export const ban = (player) =>
  actionButton({
    verb: "Ban",
    target: [{ name: player }],
    effect: "Their sessions end, and they can join no room of this mesh.",
    endpoint: "ban",
    fields: [
      { name: "time", type: "game time", example: "", choices: Object.keys(BAN_SECONDS) },
      { name: "reason", type: "up to 400 characters", example: "", choices: [] },
    ],
    request: (key, { time, reason }) => ({
      key,
      player,
      seconds: BAN_SECONDS[JSON.parse(time)],
      reason: JSON.parse(reason),
    }),
  });

/** @param {string} player */
export const unban = (player) =>
  actionButton({
    verb: "Unban",
    target: [{ name: player }],
    effect: "They can join again at once.",
    endpoint: "unban",
    request: (key) => ({ key, player }),
  });

/** @type {(verb: string, endpoint: string, effect: string, more?: object) => (room: string) => HTMLElement} */
const onRoom =
  (verb, endpoint, effect, more = {}) =>
  (room) =>
    actionButton({ verb, target: [{ name: room }], effect, endpoint, request: (key) => ({ room, key, ...more }) });

export const close = onRoom(
  "Close",
  "close",
  "The game's onClose runs. Then the room's players are sent away, and its rows and timers are gone for good.",
);
export const remove = onRoom(
  "Delete",
  "delete",
  "Its rows and timers are gone for good. None of the game's hooks run.",
);
export const release = onRoom("Release", "release", "The game's code runs in it again, and its timers fire.");
export const record = onRoom("Record", "record", "It is recorded until it closes, hidden rows included.", { on: true });
export const stopRecording = onRoom("Stop recording", "record", "What has been recorded is kept.", { on: false });

/** @type {(room: string, command: { name: string, fields: Field[] }) => HTMLElement} */
export const submit = (room, { name, fields }) =>
  actionButton({
    verb: name,
    target: ["in ", { name: room }],
    effect: "This server command runs once, and creates its room if need be.",
    endpoint: "submit",
    fields,
    request: (key, values) =>
      objectOf({
        room: JSON.stringify(room),
        key: JSON.stringify(key),
        command: JSON.stringify(name),
        value: objectOf(values),
      }),
  });

export const retryEffects = () =>
  actionButton({
    verb: "Retry",
    target: ["all stuck effects"],
    effect: "A handler that has not returned is interrupted first.",
    endpoint: "effects/retry",
    request: () => ({}),
  });

/** @param {string} id */
export const skipEffect = (id) =>
  actionButton({
    verb: "Skip",
    target: [`effect ${id}`],
    effect: "This mirror drops it for good, and goes on with its room's later effects.",
    endpoint: "effects/skip",
    request: () => ({ id }),
  });

/** @param {Record<string, string>} fields each in JSON already */
function objectOf(fields) {
  const members = Object.entries(fields).map(([name, json]) => `${JSON.stringify(name)}:${json}`);
  return `{${members.join(",")}}`;
}
