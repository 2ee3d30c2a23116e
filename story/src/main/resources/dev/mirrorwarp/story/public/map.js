import { find, make, reconcile } from "./dom.js";

/** @import { Landmark } from "./types.js" */

const COLUMNS = 3;

/** @param {Landmark[]} places */
export function showMap(places) {
  const top = Math.min(...places.map((place) => place.row));
  const rows = Math.max(...places.map((place) => place.row)) - top + 1;
  const exitsOf = (/** @type {Landmark} */ place) => places.filter((other) => place.exits.includes(other.id));
  const centre = (/** @type {Landmark} */ place) => `${place.column + 0.5} ${place.row - top + 0.5}`;

  find("#map svg").setAttribute("viewBox", `0 0 ${COLUMNS} ${rows}`);
  const paths = places.flatMap((from) => exitsOf(from).map((to) => `M${centre(from)}L${centre(to)}`));
  find("#map path").setAttribute("d", paths.join(""));

  const cells = places.map((place) => ({ ...place, row: place.row - top }));
  reconcile(find("#map ul"), cells, (place) => {
    const item = make(
      "li",
      { className: place.visited ? "visited" : "", ariaCurrent: place.here ? "location" : null },
      make("span", {}, place.name),
      make("span", { className: "unseen" }, `: ${place.description}`),
    );
    item.style.gridArea = `${place.row + 1} / ${place.column + 1}`;
    return item;
  });
}
