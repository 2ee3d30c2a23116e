// Builds a report from the JSON form of Page.java. Every string goes in as text, never as markup.

/**
 * @typedef {{ x: number, y: number, margin: number }} Point a `y` that is not finite breaks its line
 * @typedef {{ label: string, colour: number, from: number, to: number }} Band
 * @typedef {{ label: string, colour: number, dashed: boolean, points: Point[] }} Series
 * @typedef {{ label: string, linearBelow: number, cropped: boolean }} Axis
 * @typedef {{ title: string, note: string, xLabel: string, y: Axis, series: Series[], bands: Band[] }} Chart
 * @typedef {{ title: string, header: string[], textColumns: number, rows: string[][] }} Grid
 * @typedef {{ title: string, paragraphs: string[], charts: Chart[], grids: Grid[] }} Section
 * @typedef {{ headline: string, text: string, good: boolean }} Verdict
 * @typedef {{ value: string, label: string }} Tile
 * @typedef {{ title: string, verdict: Verdict, lead: string, tiles: Tile[], sections: Section[] }} Page
 * @typedef {import("uplot")} Plot
 */

/** @type {typeof import("uplot")} */
const Plot = Reflect.get(globalThis, "uPlot");

// Mostly Okabe and Ito's colours, which stay apart under colour blindness.
const PALETTE = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#5b4b9e", "#56b4e9", "#8c6d31"];
const GREY = "#6b7684";
const HEIGHT = 280;
/** A line of this many points or fewer is a row of measurements, and shows each. */
const FEW_POINTS = 12;
const FONT = "12px system-ui, sans-serif";
const LABEL_GAP = 10;
const VERDICTS = new Map([
  ["reproduced", "verdict yes"],
  ["not reproduced", "verdict no"],
  ["too few seeds", "verdict"],
  ["not measured", "verdict"],
]);
const tickFormat = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const valueFormat = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {Element} parent
 * @param {T} tag
 */
function add(parent, tag, text = "", className = "") {
  const element = document.createElement(tag);
  element.textContent = text;
  element.className = className;
  parent.append(element);
  return element;
}

/** @param {Series | Band} thing */
function colourOf(thing) {
  return PALETTE[thing.colour % PALETTE.length] ?? GREY;
}

/** @param {Band} band */
const shadeOf = (band) => `${colourOf(band)}30`;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = FONT;

/** @param {string | null} label */
const widthOf = (label) => ruler.measureText(label ?? "").width;

/**
 * @param {Plot} plot
 * @param {Chart} chart
 */
function drawBands(plot, chart) {
  const { ctx, bbox } = plot;
  // Each label has a lane, since shades that overlapped would mix into another mirror's.
  const lanes = [...new Set(chart.bands.map(({ label }) => label))];
  const height = bbox.height / lanes.length;
  ctx.save();
  for (const band of chart.bands) {
    const left = Math.max(bbox.left, plot.valToPos(band.from, "x", true));
    const right = Math.min(bbox.left + bbox.width, plot.valToPos(band.to, "x", true));
    ctx.fillStyle = shadeOf(band);
    // However short an outage was, it shows.
    if (right >= left)
      ctx.fillRect(left, bbox.top + height * lanes.indexOf(band.label), Math.max(2, right - left), height);
  }
  ctx.restore();
}

/**
 * @param {Plot} plot
 * @param {Chart} chart
 */
function drawErrorBars(plot, chart) {
  const { ctx, bbox } = plot;
  const cap = 4 * devicePixelRatio;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.setLineDash([]);
  ctx.lineWidth = devicePixelRatio;
  for (const series of chart.series.filter((_, i) => plot.series[i + 1]?.show)) {
    ctx.strokeStyle = colourOf(series);
    ctx.beginPath();
    for (const point of series.points.filter(({ margin }) => margin > 0)) {
      const x = plot.valToPos(point.x, "x", true);
      const top = plot.valToPos(point.y + point.margin, "y", true);
      const bottom = plot.valToPos(point.y - point.margin, "y", true);
      ctx.moveTo(x, top);
      ctx.lineTo(x, bottom);
      for (const y of [top, bottom]) {
        ctx.moveTo(x - cap, y);
        ctx.lineTo(x + cap, y);
      }
    }
    ctx.stroke();
  }
  ctx.restore();
}

/**
 * The vertical scale, and its ticks if it is logarithmic. That kind turns linear near 0, so that it can show 0.
 *
 * @param {Chart} chart
 * @returns {{ scale: import("uplot").Scale, ticks?: number[] }}
 */
function vertical({ y, series }) {
  const points = series.flatMap((each) => each.points).filter((point) => Number.isFinite(point.y));
  const top = points.reduce((most, point) => Math.max(most, point.y + point.margin), 0) || 1;
  const least = points.reduce((low, point) => Math.min(low, point.y), top);
  if (y.linearBelow === 0) {
    const bottom = y.cropped ? least - 0.1 * (top - least || 1) : 0;
    return { scale: { range: [bottom, top + 0.06 * (top - bottom)] } };
  }
  const bottom = least > y.linearBelow ? 10 ** Math.floor(Math.log10(least)) : 0;
  const steps = top / (bottom || y.linearBelow) > 1000 ? [1] : [1, 3];
  const ticks = bottom ? [] : [0];
  for (let decade = bottom || y.linearBelow; decade <= top * 1.4; decade *= 10) {
    ticks.push(...steps.map((step) => step * decade).filter((tick) => tick <= top * 1.4));
  }
  return { scale: { distr: 4, asinh: y.linearBelow, range: [bottom, top * 1.4] }, ticks };
}

/**
 * Leaves out each label that would touch the one before, or reach past the chart's side.
 * @param {Plot} plot
 * @param {number[]} ticks in rising order
 * @param {number} axisIndex
 */
function readable(plot, ticks, axisIndex) {
  const isAcross = axisIndex === 0;
  let reached = -Infinity;
  return ticks.map((tick) => {
    const middle = isAcross ? plot.valToPos(tick, "x") : -plot.valToPos(tick, "y");
    const half = isAcross ? (widthOf(tickFormat.format(tick)) + LABEL_GAP) / 2 : 6;
    const sticksOut = isAcross && plot.bbox.left / devicePixelRatio + middle + half - LABEL_GAP / 2 > plot.width;
    if (middle - half < reached || sticksOut) return null;
    reached = middle + half;
    return tick;
  });
}

/**
 * @param {string} label
 * @param {number[] | undefined} ticks
 * @returns {import("uplot").Axis}
 */
function axis(label, ticks) {
  return {
    label,
    font: FONT,
    labelFont: FONT,
    labelSize: 18,
    stroke: "#5a6675",
    grid: { stroke: "#edf0f3", width: 1 },
    ticks: { stroke: "#edf0f3", size: 5 },
    filter: (_, splits) => splits,
    values: (plot, splits, index) =>
      readable(plot, splits, index).map((tick) => (tick === null ? null : tickFormat.format(tick))),
    ...(ticks && { splits: ticks }),
  };
}

/**
 * @param {Element} parent
 * @param {Chart} chart
 */
function addChart(parent, chart) {
  const card = add(parent, "figure", "", "card");
  const caption = add(card, "figcaption");
  add(caption, "h3", chart.title);
  add(caption, "p", chart.note);
  const frame = add(card, "div");
  const xs = [...new Set(chart.series.flatMap(({ points }) => points.map(({ x }) => x)))].sort((a, b) => a - b);
  const columns = chart.series.map(({ points }) => {
    const ys = new Map(points.map(({ x, y }) => [x, y]));
    // uPlot passes over an undefined value, and breaks the line at a null.
    return xs.map((x) => (!ys.has(x) ? undefined : Number.isFinite(ys.get(x)) ? ys.get(x) : null));
  });
  const few = xs.length <= FEW_POINTS;
  // Where the few are settings, each is a tick. Measured ones have too many digits for that.
  const isSettings = few && xs.every((x) => Number(x.toFixed(2)) === x);
  const { scale, ticks } = vertical(chart);
  /** @type {import("uplot").Options} */
  const options = {
    width: frame.clientWidth,
    height: HEIGHT,
    padding: [14, 14, 0, 0],
    pxAlign: false,
    cursor: { y: false },
    scales: {
      x: {
        time: false,
        range: (_, min, max) => {
          const room = (max - min) * (few ? 0.05 : 0.005) || 1;
          return [min - room, max + room];
        },
      },
      y: scale,
    },
    axes: [
      { ...axis(chart.xLabel, isSettings ? xs : undefined), size: 32 },
      {
        ...axis(chart.y.label + (ticks ? " (log)" : ""), ticks),
        size: (_, labels) => 16 + Math.max(0, ...(labels ?? []).map(widthOf)),
      },
    ],
    series: [
      {},
      ...chart.series.map((series) => ({
        label: series.label,
        stroke: colourOf(series),
        // The first colour is our default's, which stands out, and still shows where another line lies on it.
        width: few && series.colour === 0 ? 3.5 : 1.6,
        dash: series.dashed ? [6, 5] : [],
        points: {
          show: few,
          // A point between two breaks has no line to show it.
          filter: (/** @type {Plot} */ _, /** @type {number} */ i) => (few ? null : lonePoints(columns[i - 1] ?? [])),
          size: !few ? 4 : series.colour === 0 ? 9 : 6,
          fill: colourOf(series),
        },
        value: (/** @type {Plot} */ _, /** @type {number | null} */ y) =>
          typeof y === "number" ? valueFormat.format(y) : "",
      })),
    ],
    legend: { markers: { fill: (_, i) => colourOf(/** @type {Series} */ (chart.series[i - 1] ?? chart.series[0])) } },
    hooks: { drawAxes: [(plot) => drawBands(plot, chart)], draw: [(plot) => drawErrorBars(plot, chart)] },
  };
  const plot = new Plot(options, [xs, ...columns], frame);
  new ResizeObserver(() => plot.setSize({ width: frame.clientWidth, height: HEIGHT })).observe(frame);
  const key = add(card, "p", "", "bands");
  for (const band of new Map(chart.bands.map((each) => [each.label, each])).values()) {
    add(key, "span", band.label).style.background = shadeOf(band);
  }
}

/**
 * The indexes of the values that have a break or an end on both sides.
 * @param {(number | null | undefined)[]} column
 */
function lonePoints(column) {
  const line = [...column.entries()].filter(([, y]) => y !== undefined);
  const isBreak = (/** @type {number} */ place) => typeof line[place]?.[1] !== "number";
  return line.filter((_, place) => !isBreak(place) && isBreak(place - 1) && isBreak(place + 1)).map(([index]) => index);
}

/**
 * @param {Element} parent
 * @param {Grid} grid
 */
function addGrid(parent, grid) {
  const card = add(parent, "div", "", grid.header.includes("Verdict") ? "card grid claims" : "card grid");
  if (grid.title) {
    add(card, "h3", grid.title);
  }
  const table = add(card, "table");
  const classOf = (/** @type {number} */ column) => (column < grid.textColumns ? "" : "number");
  const head = add(add(table, "thead"), "tr");
  for (const [column, text] of grid.header.entries()) {
    add(head, "th", text, classOf(column));
  }
  const body = add(table, "tbody");
  for (const cells of grid.rows) {
    const row = add(body, "tr");
    for (const [column, text] of cells.entries()) {
      const badge = grid.header[column] === "Verdict" ? VERDICTS.get(text) : "";
      const cell = add(row, "td", "", classOf(column));
      cell.dataset.column = grid.header[column];
      add(cell, "span", text, badge);
    }
  }
}

/** @param {Page} page */
function build(page) {
  document.title = `${page.title} · Mirrorwarp`;
  const header = add(document.body, "header");
  add(header, "div", "Mirrorwarp", "brand");
  add(header, "h1", page.title);
  const verdict = add(header, "div", "", page.verdict.good ? "card summary good" : "card summary");
  add(verdict, "strong", page.verdict.headline);
  add(verdict, "p", page.verdict.text);
  add(header, "p", page.lead);
  const tiles = add(header, "div", "", "tiles");
  for (const { value, label } of page.tiles) {
    const tile = add(tiles, "div", "", "card");
    add(tile, "strong", value);
    add(tile, "p", label);
  }
  const nav = add(header, "nav");
  const main = add(document.body, "main");
  for (const [i, section] of page.sections.entries()) {
    const element = add(main, "section");
    element.id = `section-${i + 1}`;
    add(nav, "a", section.title).href = `#${element.id}`;
    add(element, "h2", section.title);
    for (const paragraph of section.paragraphs) {
      add(element, "p", paragraph);
    }
    const charts = add(element, "div", "", "charts");
    for (const chart of section.charts) {
      addChart(charts, chart);
    }
    for (const grid of section.grids.filter(({ rows }) => rows.length > 0)) {
      addGrid(element, grid);
    }
  }
}

build(JSON.parse(document.getElementById("page")?.textContent ?? ""));
