import uPlot from "/uplot/uPlot.esm.js";
import { colourOf, element } from "./look.js";

/** @import { MeshState, Sample } from "./panel.js" */

const HEIGHT = 112;
const SPAN_SECONDS = 30;
/** Four characters at most, which is what the axis has room for. */
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });
const AXIS = {
  stroke: "#929cbf",
  font: "11px system-ui, sans-serif",
  grid: { stroke: "#232b47", width: 1 },
  ticks: { show: false },
  gap: 4,
};

/** The last half minute of one measure, with a line for each mirror. */
export class Chart {
  #measure;
  #plot;

  /**
   * @param {keyof Sample} measure
   * @param {string} title
   * @param {string} meaning
   * @param {MeshState} state
   */
  constructor(measure, title, meaning, { mirrors, deadlineMs }) {
    const hasDeadline = measure === "delayMs";
    const heading = element(
      "h3",
      "",
      title,
      ...(hasDeadline ? [element("span", "deadline", `deadline, ${deadlineMs} ms`)] : []),
    );
    const area = element("div", "plot");
    this.element = element("div", "card", heading, element("p", "", meaning), area);
    this.#measure = measure;
    this.#plot = new uPlot(
      {
        width: 300,
        height: HEIGHT,
        padding: [8, 12, 0, 0],
        legend: { show: false },
        cursor: { show: false },
        scales: {
          x: { time: false, range: [-SPAN_SECONDS, 0] },
          y: { range: (_plot, _min, max) => [0, Math.max(hasDeadline ? (4 / 3) * deadlineMs : 10, 1.1 * (max ?? 0))] },
        },
        axes: [
          {
            ...AXIS,
            size: 20,
            incrs: [10],
            values: (_plot, ticks) => ticks.map((tick) => (tick ? `${tick} s` : "now")),
          },
          { ...AXIS, size: 40, space: 20, values: (_plot, ticks) => ticks.map(SHORT.format) },
        ],
        series: [
          {},
          ...mirrors.map((_, number) => ({ stroke: colourOf(number), width: 1.5, points: { show: false } })),
          ...(hasDeadline ? [{ stroke: "#e6eaf8", width: 1, dash: [4, 4], points: { show: false } }] : []),
        ],
      },
      undefined,
      area,
    );
    new ResizeObserver(() => this.#plot.setSize({ width: area.clientWidth, height: HEIGHT })).observe(area);
  }

  /** @param {MeshState} state */
  show({ mirrors, deadlineMs, sampleMs }) {
    const count = (SPAN_SECONDS * 1000) / sampleMs + 1;
    const ago = Array.from({ length: count }, (_, i) => count - 1 - i);
    const lines = mirrors.map(({ samples }) => ago.map((steps) => samples.at(-1 - steps)?.[this.#measure] ?? null));
    if (this.#measure === "delayMs") lines.push(ago.map(() => deadlineMs));
    this.#plot.setData([ago.map((steps) => (-steps * sampleMs) / 1000), ...lines]);
  }
}
