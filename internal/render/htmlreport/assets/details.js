// Fills the readout, and the panel with the chosen episode and the frames around the chosen one.
/* global tones, standsOut, byId, stopwatch, milliseconds, marksAt, describeMoment */
/* exported drawReadout, drawDetails, turnPage */

const rowsAround = 3;

/** @type {(tag: string, text: string, className?: string) => HTMLElement} */
function textElement(tag, text, className = "") {
  const element = document.createElement(tag);
  element.textContent = text;
  element.className = className;
  return element;
}

/**
 * Returns the bars that the table can show, in order. Inside an episode it passes over
 * the usual frames, other than those beside the chosen one, so that spikes stand together.
 * @type {(place: Place, episode: Episode | undefined, direction: 1 | -1, count: number) => number[]}
 */
function barsBeside(place, episode, direction, count) {
  const { bars } = place.lane;
  const found = [];
  for (let i = place.index + direction; i >= 0 && i < bars.length && found.length < count; i += direction) {
    const isInside = episode !== undefined && episode.first < bars[i].frame && bars[i].frame < episode.last;
    if (!isInside || standsOut(bars[i]) || Math.abs(i - place.index) === 1) found.push(i);
  }
  return found;
}

/** @type {(lane: Lane, bar: Bar, before: Bar | undefined) => string} */
function noteOn(lane, bar, before) {
  const notes = marksAt(lane, bar.start + bar.length / 2).map((mark) => mark.text);
  const cause = lane.causes[bar.frame]?.name;
  if (cause) notes.unshift(cause);
  if (bar.first < bar.last) notes.push(`the worst of ${bar.first}-${bar.last}`);
  if (before && bar.first > before.last + 1) notes.push(`after ${bar.first - before.last - 1} not shown`);
  return notes.join("; ");
}

/** @param {Lane} lane */
function columnsOf(lane) {
  /** @type {{title: string, cell: (bar: Bar) => string, className?: string}[]} */
  const columns = [
    { title: "frame", cell: (bar) => String(bar.frame) },
    { title: lane.timeTitle, cell: (bar) => stopwatch(bar.start, 3), className: lane.hasEngineFrames ? "minor" : "" },
    { title: "wall, ms", cell: (bar) => milliseconds(bar.length) },
    { title: "game, ms", cell: (bar) => milliseconds(bar.game), className: "minor" },
    { title: "steps", cell: (bar) => String(bar.steps) },
    { title: "dropped", cell: (bar) => String(bar.dropped), className: "minor" },
    { title: "lost, ms", cell: (bar) => (bar.lost > 0 ? milliseconds(bar.lost) : "0") },
  ];
  if (lane.hasEngineFrames) columns.splice(1, 0, { title: "engine", cell: (bar) => String(bar.engine) });
  return columns;
}

/** @type {(viewer: Viewer, place: Place) => HTMLTableElement} */
function frameTable(viewer, place) {
  const { lane } = place;
  const earlier = barsBeside(place, viewer.episode, -1, rowsAround).reverse();
  const shown = [...earlier, place.index, ...barsBeside(place, viewer.episode, 1, rowsAround)];
  const longest = Math.max(...shown.map((index) => lane.bars[index].length));
  const columns = columnsOf(lane);
  const table = document.createElement("table");
  table.createTHead().insertRow().append(...columns.map((column) => textElement("th", column.title, column.className)));
  const body = table.createTBody();
  shown.forEach((index, position) => {
    const bar = lane.bars[index];
    const row = body.insertRow();
    const before = lane.bars[shown[position - 1]];
    row.className = tones[bar.tone];
    row.classList.toggle("after-gap", before !== undefined && bar.first > before.last + 1);
    row.ariaCurrent = index === place.index ? "true" : null;
    row.addEventListener("click", () => viewer.point({ lane, index }));
    const gauge = textElement("td", "", "bar minor");
    gauge.appendChild(document.createElement("i")).style.width = `${(100 * bar.length) / longest}%`;
    const note = textElement("td", noteOn(lane, bar, before), "words minor");
    row.append(...columns.map((column) => textElement("td", column.cell(bar), column.className)), gauge, note);
  });
  return table;
}

/**
 * Says what each lane was doing at a time, or nothing.
 * @type {(lanes: Lane[], time: number | undefined, chosen: Lane | undefined) => void}
 */
function drawReadout(lanes, time, chosen) {
  const line = (/** @type {Lane} */ lane) => (lanes.length > 1 ? `[${lane.index + 1}] ` : "") + describeMoment(lane, time ?? 0, chosen ?? lanes[0]);
  byId("readout").replaceChildren(...(time === undefined ? [] : lanes).map((lane) => textElement("p", line(lane), lane === chosen ? "chosen" : "")));
}

/** @param {Viewer} viewer */
function drawDetails(viewer) {
  const { cursor, episode } = viewer;
  byId("details").hidden = !cursor;
  if (!cursor) return;
  const { frame } = cursor.lane.bars[cursor.index];
  const title = episode?.title ?? `Around frame ${frame}`;
  byId("chosen").textContent = cursor.lane.title ? `${cursor.lane.title}: ${title}` : title;
  byId("account").innerHTML = (episode?.account ?? "") + (cursor.lane.causes[frame]?.account ?? "");
  byId("frames").replaceChildren(frameTable(viewer, cursor));
}

/** @type {(viewer: Viewer, direction: 1 | -1) => void} */
function turnPage(viewer, direction) {
  const { cursor } = viewer;
  const index = cursor && barsBeside(cursor, viewer.episode, direction, 2 * rowsAround).at(-1);
  if (cursor && index !== undefined) viewer.point({ lane: cursor.lane, index });
}
