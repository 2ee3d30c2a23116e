// In metres, as in Physics.java.
const HALF_LENGTH = 35;
const HALF_WIDTH = 22;
const GOAL_HALF_WIDTH = 7;
const GOAL_DEPTH = 4;
const BANK_WIDTH = 4;

/** The pitch with its goals and a margin. */
export const VIEW = { length: 2 * (HALF_LENGTH + GOAL_DEPTH + 1), width: 2 * (HALF_WIDTH + 1.5) };
export const COLOURS = { BLUE: "#3fa9ff", ORANGE: "#ff8a3d" };

const LINE = "#e9fff25c";

/**
 * Paints all that stands still, in metres from the centre spot.
 * @param {CanvasRenderingContext2D} pen
 */
export function paintPitch(pen) {
  const stripe = HALF_LENGTH / 7;
  for (let i = 0; i < 14; i++) {
    pen.fillStyle = i % 2 ? "#17573c" : "#1a6143";
    pen.fillRect(i * stripe - HALF_LENGTH, -HALF_WIDTH, stripe + (i < 13 ? 0.1 : 0), 2 * HALF_WIDTH);
  }
  pen.lineWidth = 0.22;
  pen.strokeStyle = LINE;
  pen.beginPath();
  pen.arc(0, 0, 7, 0, 2 * Math.PI);
  pen.moveTo(0, -HALF_WIDTH);
  pen.lineTo(0, HALF_WIDTH);
  pen.stroke();
  for (const team of /** @type {const} */ (["ORANGE", "BLUE"])) {
    paintHalf(pen, COLOURS[team]);
    pen.scale(-1, 1);
  }
}

/**
 * The half on the right.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour of the team that defends it
 */
function paintHalf(pen, colour) {
  pen.lineWidth = 0.22;
  pen.strokeStyle = LINE;
  pen.strokeRect(HALF_LENGTH - 11, -12, 11, 24);

  pen.fillStyle = `${colour}30`;
  pen.fillRect(HALF_LENGTH, -GOAL_HALF_WIDTH, GOAL_DEPTH, 2 * GOAL_HALF_WIDTH);
  pen.lineWidth = 0.07;
  pen.strokeStyle = `${colour}70`;
  for (let x = 0; x < GOAL_DEPTH; x++) {
    for (let y = -GOAL_HALF_WIDTH; y < GOAL_HALF_WIDTH; y++) pen.strokeRect(HALF_LENGTH + x, y, 1, 1);
  }

  for (let side = 0; side < 2; side++) {
    paintBanks(pen);
    pen.beginPath();
    pen.moveTo(0, HALF_WIDTH + 0.2);
    pen.lineTo(HALF_LENGTH + 0.2, HALF_WIDTH + 0.2);
    pen.lineTo(HALF_LENGTH + 0.2, GOAL_HALF_WIDTH + 0.2);
    pen.lineTo(HALF_LENGTH + GOAL_DEPTH + 0.2, GOAL_HALF_WIDTH + 0.2);
    pen.lineTo(HALF_LENGTH + GOAL_DEPTH + 0.2, 0);
    pen.save();
    Object.assign(pen, { lineWidth: 0.4, lineJoin: "round", strokeStyle: colour, shadowColor: colour, shadowBlur: 14 });
    pen.stroke();
    pen.restore();
    pen.scale(1, -1);
  }
}

/**
 * Lightens the ground where it rises to the walls, in the lower right quarter.
 * @param {CanvasRenderingContext2D} pen
 */
function paintBanks(pen) {
  /** @param {CanvasGradient} slope */
  const shade = (slope) => {
    slope.addColorStop(0, "#00140a38");
    slope.addColorStop(1, "#c8ffe42e");
    pen.fillStyle = slope;
  };
  shade(pen.createLinearGradient(0, HALF_WIDTH - BANK_WIDTH, 0, HALF_WIDTH));
  pen.fillRect(0, HALF_WIDTH - BANK_WIDTH, HALF_LENGTH, BANK_WIDTH);
  shade(pen.createLinearGradient(HALF_LENGTH - BANK_WIDTH, 0, HALF_LENGTH, 0));
  pen.fillRect(HALF_LENGTH - BANK_WIDTH, GOAL_HALF_WIDTH, BANK_WIDTH, HALF_WIDTH - GOAL_HALF_WIDTH);
}
