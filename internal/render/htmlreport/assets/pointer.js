// The mouse and fingers, on the chart and on the map above it.
/* global barAt, worstBetween, marksAt, byId, within */
/* exported watchChart, watchMap */

/** A press that moves fewer pixels than this is a click. */
const clickSlack = 6;

/** @type {(element: HTMLElement, x: number) => number} */
function shareAt(element, x) {
  const box = element.getBoundingClientRect();
  return (x - box.left) / box.width;
}

/** @type {(viewer: Viewer, x: number) => number} */
const timeAt = (viewer, x) => viewer.span.from + shareAt(byId("chart"), x) * viewer.width;

/**
 * Returns what lies under the pointer: a frame, or else a mark such as a stall.
 * A spike may be a pixel wide, so it is found from a few pixels away.
 * @type {(viewer: Viewer, event: PointerEvent) => {place?: Place, mark?: Mark}}
 */
function findUnder(viewer, event) {
  const lanes = within(byId("chart"), ".lane");
  const lane = viewer.report.lanes[lanes.findIndex((element) => element.getBoundingClientRect().bottom >= event.clientY)];
  if (!lane) return {};
  const time = timeAt(viewer, event.clientX);
  const pixel = viewer.width / byId("chart").clientWidth;
  const reach = pixel * (event.pointerType === "touch" ? 14 : 4);
  const exact = barAt(lane, time);
  const bar = lane.bars[exact];
  if (time < bar.from - reach || time > bar.to + reach) return { mark: marksAt(lane, time)[0] };
  const isWide = bar.to - bar.from >= reach;
  const index = isWide ? exact : worstBetween(lane, barAt(lane, time - reach), barAt(lane, time + reach), exact);
  return { place: { lane, index } };
}

/**
 * @param {Viewer} viewer
 * @param {(found: {place?: Place, mark?: Mark}) => void} onHover
 * @param {(found: {place?: Place, mark?: Mark}) => void} onClick
 */
function watchChart(viewer, onHover, onClick) {
  const chart = byId("chart");
  /** Each pointer that is down, with the time that it holds and where it is. @type {Map<number, {time: number, x: number, startX: number}>} */
  const presses = new Map();
  let hasDragged = false;

  /** Moves the view so that each pointer stays on the time that it took hold of. */
  function follow() {
    const [first, second] = presses.values();
    const apart = second ? shareAt(chart, second.x) - shareAt(chart, first.x) : 0;
    const pinched = second ? (second.time - first.time) / apart : NaN;
    const width = pinched > 0 && Number.isFinite(pinched) ? pinched : viewer.width;
    viewer.show(first.time - shareAt(chart, first.x) * width, width);
  }

  chart.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) presses.clear();
    hasDragged = presses.size > 0;
    presses.set(event.pointerId, { time: timeAt(viewer, event.clientX), x: event.clientX, startX: event.clientX });
  });
  chart.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press || event.buttons === 0) return onHover(findUnder(viewer, event));
    press.x = event.clientX;
    hasDragged ||= Math.abs(press.x - press.startX) > clickSlack;
    if (!hasDragged) return;
    chart.setPointerCapture(event.pointerId);
    follow();
  });
  chart.addEventListener("pointerup", (event) => {
    const wasPressed = presses.delete(event.pointerId);
    const isOnLink = event.target instanceof Element && event.target.closest("a") !== null;
    if (wasPressed && !hasDragged && !isOnLink) onClick(findUnder(viewer, event));
  });
  chart.addEventListener("pointercancel", (event) => presses.delete(event.pointerId));
  chart.addEventListener("pointerleave", (event) => event.pointerType === "touch" || onHover({}));
  chart.addEventListener("dragstart", (event) => event.preventDefault());
  chart.addEventListener("wheel", (event) => onWheel(viewer, event), { passive: false });
}

/** @type {(viewer: Viewer, event: WheelEvent) => void} */
function onWheel(viewer, event) {
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
  // With nothing left to zoom out of, the wheel scrolls the page as usual.
  if (viewer.isWhole && !event.ctrlKey && (isSideways || event.deltaY > 0)) return;
  event.preventDefault();
  if (isSideways) {
    viewer.pan(((event.deltaX || event.deltaY) * pixels) / byId("chart").clientWidth);
    return;
  }
  const pixelsToDouble = event.ctrlKey ? 50 : 150; // a touchpad's pinch comes as small steps, with Ctrl
  viewer.zoom(2 ** ((event.deltaY * pixels) / pixelsToDouble), timeAt(viewer, event.clientX));
}

/**
 * A drag over the map shows that part of the trace, and a click moves the view there.
 * @param {Viewer} viewer
 */
function watchMap(viewer) {
  const map = byId("map");
  const all = viewer.report.time;
  const timeOf = (/** @type {number} */ x) => all.from + Math.min(Math.max(shareAt(map, x), 0), 1) * (all.to - all.from);
  let startX = 0;
  const isDrag = (/** @type {PointerEvent} */ event) => Math.abs(event.clientX - startX) > clickSlack;
  map.addEventListener("pointerdown", (event) => {
    startX = event.clientX;
    map.setPointerCapture(event.pointerId);
  });
  map.addEventListener("pointermove", (event) => {
    if (!map.hasPointerCapture(event.pointerId) || !isDrag(event)) return;
    const ends = [timeOf(startX), timeOf(event.clientX)];
    viewer.show(Math.min(...ends), Math.abs(ends[1] - ends[0]));
  });
  map.addEventListener("pointerup", (event) => {
    if (!isDrag(event)) viewer.show(timeOf(event.clientX) - viewer.width / 2, viewer.width);
  });
}
