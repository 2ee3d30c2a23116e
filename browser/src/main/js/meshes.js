/**
 * The mesh that hosts a room, by rendezvous hashing. The order of the names does not matter. Adding a mesh moves only
 * the rooms that it takes, and removing one only the rooms that it had. Java's `Meshes.of` gives the same answers.
 *
 * @param {string} room
 * @param {readonly string[]} meshes their names
 * @returns {string}
 */
export function meshOf(room, meshes) {
  if (meshes.length === 0) throw new RangeError("name one mesh at least");
  return meshes.reduce((best, mesh) => {
    const lead = weight(`${mesh}\0${room}`) - weight(`${best}\0${room}`);
    return lead > 0 || (lead === 0 && mesh > best) ? mesh : best;
  });
}

/**
 * FNV-1a over UTF-16 code units, then MurmurHash3's finalizer. Changing it would move every room.
 *
 * @param {string} text
 */
function weight(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
