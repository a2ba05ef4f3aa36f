// Writes the figures that Go worked out as people read them.
/* global barAt */
/* exported stopwatch, milliseconds, marksAt, describeMoment */

/**
 * Returns a place in the trace, such as 21:03.417.
 * @type {(seconds: number, decimals: number) => string}
 */
function stopwatch(seconds, decimals) {
  const rounding = 1e-6; // a sum can fall just short of the time that it is meant to be
  const unit = 10 ** decimals;
  const units = Math.floor((seconds + rounding) * unit);
  const minutes = Math.floor(units / unit / 60);
  const rest = ((units % (60 * unit)) / unit).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0");
  if (minutes < 60) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
}

/** @param {number} seconds */
const milliseconds = (seconds) => (seconds * 1000).toFixed(2);

/** @type {(lane: Lane, time: number) => Mark[]} */
const marksAt = (lane, time) => lane.marks.filter((mark) => mark.from <= time && time < mark.to);

/**
 * Leaves out the frame's name where another lane's line has it.
 * @type {(lane: Lane, time: number, named: Lane) => string}
 */
function describeMoment(lane, time, named) {
  const bar = lane.bars[barAt(lane, time)];
  if (time < bar.from || time > bar.to) return marksAt(lane, time)[0]?.title ?? "no frame";
  let name = `Frame ${bar.frame}`;
  if (lane.hasEngineFrames) name += ` (engine frame ${bar.engine})`;
  if (bar.first < bar.last) name += `, the worst of ${bar.first}-${bar.last},`;
  const effects = [`${bar.steps} ${bar.steps === 1 ? "step" : "steps"} run`];
  if (bar.dropped > 0) effects.push(`${bar.dropped} dropped`);
  if (bar.lost > 0) effects.push(`${milliseconds(bar.lost)} ms lost`);
  const marks = marksAt(lane, time).map((mark) => mark.text);
  const other = named.bars[barAt(named, time)];
  const lead = other !== bar && other.frame === bar.frame && other.start === bar.start ? "" : `${name} at ${stopwatch(bar.start, 3)} took `;
  return `${lead}${milliseconds(bar.length)} ms: ${[...effects, ...marks].join(", ")}`;
}
