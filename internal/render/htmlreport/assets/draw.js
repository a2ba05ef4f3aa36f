// Draws the timeline, in the elements that hold the overview until then.
/* global tones, barAt, stopwatch */
/* exported byId, within, heightOf, columnAt, drawMap, drawTimeline, drawCursor */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(parent: Element, selector: string) => HTMLElement[]} */
const within = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** The width and height of the square that each SVG stretches. */
const side = 1000;

/** @type {(axis: Axes["length"], seconds: number) => number} */
function heightOf(axis, seconds) {
  if (axis.bottom === 0) return seconds / axis.top;
  return Math.log(Math.max(seconds / axis.bottom, 1)) / Math.log(axis.top / axis.bottom);
}

/** @type {(view: Span, columns: number, time: number) => number} */
const columnAt = (view, columns, time) => Math.floor(((time - view.from) / (view.to - view.from)) * columns);

/** The outline of some bars, a column to a pixel. Where they crowd, the highest shows. */
class Skyline {
  /** @param {number} columns */
  constructor(columns) {
    this.heights = new Uint16Array(columns);
  }

  /** @type {(left: number, right: number, share: number) => void} */
  raise(left, right, share) {
    const lowest = 8;
    const height = Math.max(Math.round(Math.min(share, 1) * side), lowest);
    for (let i = left; i <= right; i++) this.heights[i] = Math.max(this.heights[i], height);
  }

  path() {
    const columns = this.heights.length;
    let path = "";
    let before = 0;
    for (let i = 0; i <= columns; i++) {
      const height = i < columns ? this.heights[i] : 0;
      const x = ((i * side) / columns).toFixed(2);
      if (height !== before) path += before === 0 ? `M${x} ${side}V${side - height}` : `H${x}V${side - height}`;
      before = height;
    }
    return path;
  }
}

/** @type {(viewer: Viewer, lane: Lane, element: HTMLElement) => void} */
function drawBars(viewer, lane, element) {
  const { span, report } = viewer;
  const columns = Math.max(element.clientWidth, 1);
  const bars = lane.bars.slice(barAt(lane, span.from), barAt(lane, span.to) + 1).filter((bar) => bar.to >= span.from && bar.from <= span.to);
  // Gaps part all frames or none. If only the wider ones had a gap, the rest would join into blocks.
  const wide = bars.filter((bar) => bar.to - bar.from >= (3 * viewer.width) / columns);
  const gap = element.classList.toggle("parted", wide.length > bars.length / 2) ? 1 : 0;
  const byTone = tones.map(() => new Skyline(columns));
  const due = new Skyline(columns);
  const run = new Skyline(columns);
  for (const bar of bars) {
    const left = Math.max(columnAt(span, columns, bar.from), 0);
    const right = Math.min(Math.max(columnAt(span, columns, bar.to) - 1 - gap, left), columns - 1);
    byTone[bar.tone].raise(left, right, heightOf(report.length, bar.length));
    if (bar.steps > 0) run.raise(left, right, bar.steps / report.mostSteps);
    if (bar.dropped > 0) due.raise(left, right, (bar.steps + bar.dropped) / report.mostSteps);
  }
  const classes = [...tones, "dropped", "run"];
  [...byTone, due, run].forEach((skyline, i) => within(element, `path.${classes[i]}`)[0].setAttribute("d", skyline.path()));
}

/**
 * Lays an element over the part of span that is in view, or hides it.
 * @type {(element: HTMLElement, span: Span, view: Span) => void}
 */
function lay(element, span, view) {
  element.hidden = span.to < view.from || span.from > view.to;
  if (element.hidden) return;
  const percent = (/** @type {number} */ time) => Math.min(Math.max((100 * (time - view.from)) / (view.to - view.from), 0), 100);
  element.style.left = `${percent(span.from)}%`;
  element.style.width = `${percent(span.to) - percent(span.from)}%`;
}

/** @type {(viewer: Viewer, lane: Lane, element: HTMLElement) => void} */
function drawBands(viewer, lane, element) {
  // The page holds the episodes cheapest first, so that the costliest lie on top.
  const links = within(element, "a.band").reverse();
  lane.episodes.forEach((episode, i) => {
    lay(links[i], episode, viewer.span);
    links[i].ariaCurrent = episode === viewer.episode ? "true" : null;
  });
  within(element, ".band.mark").forEach((band, i) => lay(band, lane.marks[i], viewer.span));
}

/** The seconds between labels, up to an hour. */
const roundSteps = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

/** @type {(viewer: Viewer, axis: HTMLElement) => void} */
function drawTimes(viewer, axis) {
  const labelPixels = 85;
  const least = (viewer.width * labelPixels) / Math.max(axis.clientWidth, labelPixels);
  const step = roundSteps.find((round) => round >= least) ?? 3600 * Math.ceil(least / 3600);
  const decimals = Math.max(Math.ceil(-Math.log10(step) - 1e-9), 0);
  const first = Math.ceil(viewer.span.from / step);
  const labels = Array.from({ length: Math.floor(viewer.width / step) + 1 }, (_, i) => {
    const time = (first + i) * step;
    const label = document.createElement("span");
    label.textContent = stopwatch(time, decimals);
    label.style.left = `${(100 * (time - viewer.span.from)) / viewer.width}%`;
    return label;
  });
  axis.replaceChildren(...labels);
  for (const label of labels) label.hidden = label.offsetLeft + label.offsetWidth > axis.clientWidth;
}

/** Copies the overviews of all lanes into the map, colour by colour, so that no lane's trouble hides under another's. */
function drawMap() {
  const chart = byId("chart");
  const map = /** @type {SVGElement} */ (within(chart, ".lengths svg")[0].cloneNode(false));
  for (const path of within(within(chart, ".lengths")[0], "path")) {
    map.append(...within(chart, `path.${path.classList[0]}`).map((sameColour) => sameColour.cloneNode()));
  }
  byId("map").append(map);
}

/** @param {Viewer} viewer */
function drawTimeline(viewer) {
  within(byId("chart"), ".lane").forEach((element, i) => {
    const lane = viewer.report.lanes[i];
    drawBars(viewer, lane, element);
    drawBands(viewer, lane, element);
    drawTimes(viewer, within(element, ".times")[0]);
  });
  lay(byId("window"), viewer.span, viewer.report.time);
}

/** @type {(viewer: Viewer, span: Span | undefined) => void} */
function drawCursor(viewer, span) {
  for (const cursor of within(byId("chart"), ".cursor")) lay(cursor, span ?? { from: -1, to: -1 }, viewer.span);
}
