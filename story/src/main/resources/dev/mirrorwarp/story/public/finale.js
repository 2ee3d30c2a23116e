import { find, write } from "./dom.js";

/** @import { Room } from "./types.js" */

let published = "";

/**
 * @param {Room} room
 * @param {string} title
 * @param {{ name: string, text: string }} ending
 */
export function showFinale(room, title, ending) {
  write(find("#ending"), ending.name);
  write(find("#epilogue"), ending.text);
  const pieces = [...room.table("book")].sort(([a], [b]) => a - b);
  const markdown = pieces.map(([, piece]) => piece.text).join("");
  if (markdown !== published) {
    published = markdown;
    const link = /** @type {HTMLAnchorElement} */ (find("#download"));
    link.href = URL.createObjectURL(new Blob([markdown], { type: "text/markdown;charset=utf-8" }));
    link.download = `${title}.md`;
  }
}
