/** @import { Field } from "./types.js" */

/**
 * Paints what never changes.
 * @param {CanvasRenderingContext2D} pen scaled to the field's units
 * @param {Field} field
 */
export function paintFloor(pen, { width, height, walls }) {
  const light = pen.createRadialGradient(width / 2, height / 2, 40, width / 2, height / 2, width * 0.62);
  light.addColorStop(0, "#1b2440");
  light.addColorStop(1, "#0b0f1d");
  pen.fillStyle = light;
  pen.fillRect(0, 0, width, height);

  pen.strokeStyle = "#8fa6ff12";
  pen.lineWidth = 1.5;
  pen.beginPath();
  for (let x = 40; x < width; x += 40) pen.rect(x, -2, width, height + 4);
  for (let y = 20; y < height; y += 40) pen.rect(-2, y, width + 4, height);
  pen.stroke();
  pen.strokeStyle = "#8fa6ff22";
  pen.lineWidth = 3;
  pen.beginPath();
  pen.arc(width / 2, height / 2, 96, 0, 2 * Math.PI);
  pen.stroke();

  // Filled after it is stroked, so that walls that touch have one outline.
  const outline = new Path2D();
  for (const { left, top, right, bottom } of walls) outline.rect(left, top, right - left, bottom - top);
  pen.lineJoin = "round";
  for (const [lineWidth, colour] of /** @type {const} */ ([
    [22, "#6d86ff0d"],
    [12, "#6d86ff1a"],
    [4, "#6d83d8"],
  ])) {
    pen.lineWidth = lineWidth;
    pen.strokeStyle = colour;
    pen.stroke(outline);
  }
  pen.fillStyle = "#222c52";
  pen.fill(outline);
}
