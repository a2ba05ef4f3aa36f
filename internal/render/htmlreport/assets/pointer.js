// The mouse and fingers, on the chart and on the map above it.
/* global barAt, barOfFrame, standsOut, marksAt, byId, within, heightOf, columnAt, drawCursor */
/* exported watchLane, watchMap */

/** @typedef {{place?: Place, time?: number, address?: string}} Found What is pointed at. A band has an address. */

/** A press that moves fewer pixels than this is a click. */
const clickSlack = 6;

/** @type {(element: HTMLElement, x: number) => number} */
function shareAt(element, x) {
  const box = element.getBoundingClientRect();
  return (x - box.left) / box.width;
}

/** @type {(viewer: Viewer, x: number) => number} */
const timeAt = (viewer, x) => viewer.span.from + shareAt(within(byId("chart"), ".lane")[0], x) * viewer.width;

/**
 * Returns what is drawn under the pointer, or else the nearest thing within reach.
 * @type {(viewer: Viewer, lane: Lane, element: HTMLElement, event: PointerEvent) => Found}
 */
function findUnder(viewer, lane, element, event) {
  const reach = event.pointerType === "touch" ? 14 : 4;
  const time = timeAt(viewer, event.clientX);
  const pixel = viewer.width / element.clientWidth;
  const column = (/** @type {number} */ at) => columnAt(viewer.span, element.clientWidth, at);
  const columnsTo = (/** @type {Span} */ span) => Math.max(column(span.from) - column(time), column(time) - column(span.to), 0);
  /** @type {<T extends Span>(spans: T[], handicap: (span: T) => number) => T | undefined} */
  const nearest = (spans, handicap) => {
    // The time breaks a tie within a column.
    const distance = (/** @type {typeof spans[0]} */ s) => columnsTo(s) + handicap(s) + Math.max(s.from - time, time - s.to, 0) / viewer.width;
    return spans.filter((span) => columnsTo(span) <= reach).sort((a, b) => distance(a) - distance(b))[0];
  };
  const strip = /** @type {Element} */ (event.target).closest(".strip");
  if (strip?.matches(".marks")) return { time, address: nearest(lane.marks, () => 0)?.id };
  const episode = strip && nearest(lane.episodes, () => 0);
  if (episode) return { address: episode.id, place: { lane, index: barOfFrame(lane, episode.worst) } };

  const index = barAt(lane, time);
  const exact = lane.bars[index];
  if (exact.from <= time && time <= exact.to && exact.to - exact.from >= 3 * pixel) return { place: { lane, index } };
  // Among frames too thin to aim at, a usual one gives way to a spike, and a bar to one that reaches up to the pointer.
  const plot = within(element, ".lengths")[0].getBoundingClientRect();
  const shortfall = (/** @type {Bar} */ bar) => Math.max((plot.bottom - event.clientY) / plot.height - heightOf(viewer.report.length, bar.length), 0);
  const around = lane.bars.slice(barAt(lane, time - (reach + 1) * pixel), barAt(lane, time + (reach + 1) * pixel) + 1);
  const bar = nearest(around, (near) => (standsOut(near) ? 0 : reach + 1) + shortfall(near) / 2);
  return bar ? { place: { lane, index: lane.bars.indexOf(bar) } } : { time, address: marksAt(lane, time)[0]?.id };
}

/** @type {(viewer: Viewer, lane: Lane, onHover: (found: Found) => void, onClick: (found: Found) => void) => void} */
function watchLane(viewer, lane, onHover, onClick) {
  const element = within(byId("chart"), ".lane")[lane.index];
  /** Each pointer that is down, with the time that it holds and where it is. @type {Map<number, {time: number, x: number, startX: number}>} */
  const presses = new Map();
  let hasDragged = false;
  /** What a drag of the mouse will zoom to. @type {Span | undefined} */
  let selection;

  /** Moves the view so that each pointer stays on the time that it took hold of. */
  function follow() {
    const [first, second] = presses.values();
    const pinched = second ? (second.time - first.time) / (shareAt(element, second.x) - shareAt(element, first.x)) : NaN;
    const width = pinched > 0 && Number.isFinite(pinched) ? pinched : viewer.width;
    viewer.show(first.time - shareAt(element, first.x) * width, width);
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) presses.clear();
    hasDragged = presses.size > 0;
    selection = undefined;
    presses.set(event.pointerId, { time: timeAt(viewer, event.clientX), x: event.clientX, startX: event.clientX });
  });
  element.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press || event.buttons === 0) return onHover(findUnder(viewer, lane, element, event));
    press.x = event.clientX;
    hasDragged ||= Math.abs(press.x - press.startX) > clickSlack;
    if (!hasDragged) return;
    element.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch" || event.shiftKey) return follow();
    const time = timeAt(viewer, press.x);
    selection = { from: Math.min(press.time, time), to: Math.max(press.time, time) };
    drawCursor(viewer, selection);
  });
  element.addEventListener("pointerup", (event) => {
    if (!presses.delete(event.pointerId)) return;
    if (selection) viewer.show(selection.from, selection.to - selection.from);
    else if (!hasDragged) onClick(findUnder(viewer, lane, element, event));
  });
  element.addEventListener("pointercancel", (event) => presses.delete(event.pointerId));
  element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || onHover({}));
  // A choice may scroll the page, and the tap's late click would land on whatever came under the finger.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  element.addEventListener("wheel", (event) => {
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    // A touchpad's pinch comes as a wheel with Ctrl.
    if (event.ctrlKey || event.metaKey) viewer.zoom(2 ** ((event.deltaY * pixels) / 100), timeAt(viewer, event.clientX));
    else if (isSideways) viewer.pan(((event.deltaX || event.deltaY) * pixels) / element.clientWidth);
    else return;
    event.preventDefault();
  }, { passive: false });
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
