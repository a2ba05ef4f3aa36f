// Unpacks what payload.go wrote. All times are seconds from the start of the trace.
/* exported tones, standsOut, loadReport, barAt, barOfFrame */

/**
 * @typedef {{from: number, to: number}} Span
 * @typedef {Span & Record<"id" | "text" | "title", string>} Mark
 * @typedef {{name: string, account: string}} Cause An account is HTML.
 * @typedef {Span & Record<"id" | "title" | "account", string> & Record<"first" | "last" | "worst", number>} EpisodeOutline
 * @typedef {{title: string, timeTitle: string, count: number, hasEngineFrames: boolean, causes: Record<number, Cause | undefined>, episodes?: EpisodeOutline[], marks?: Mark[]}} LaneOutline
 * @typedef {{time: Span, length: {bottom: number, top: number}, mostSteps: number}} Axes
 *
 * A bar is one frame, or the worst of the frames from first to last.
 * @typedef {Span & Record<"first" | "last" | "frame" | "engine" | "start" | "length" | "game" | "lost" | "steps" | "dropped" | "tone", number>} Bar
 * @typedef {Omit<LaneOutline, "episodes"> & {index: number, bars: Bar[], episodes: Episode[], marks: Mark[]}} Lane
 * @typedef {EpisodeOutline & {lane: Lane}} Episode
 * @typedef {Axes & {lanes: Lane[], episodes: Episode[]}} Replays
 */

/** The classes of the style sheet, by a bar's tone. */
const tones = ["calm", "paused", "long", "losing"];

/** @param {Bar} bar */
const standsOut = (bar) => bar.tone >= tones.indexOf("long");

/** @param {string} id of the element that holds gzip in base64 */
function unpack(id) {
  const holder = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  const text = atob(holder.content.textContent ?? "");
  const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Returns a function that reads the next of Go's signed varints. It multiplies, since a shift stops at 32 bits.
 * @param {Uint8Array} bytes
 */
function varintReader(bytes) {
  let at = 0;
  return () => {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = bytes[at++];
      value += (byte % 128) * weight;
      if (byte < 128) return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
    }
  };
}

/** @type {(read: () => number, count: number) => Bar[]} */
function readBars(read, count) {
  const second = 100000;
  const column = () => Float64Array.from({ length: count }, read);
  const [skipped, engineShift, gap, length, gameShift, lost, steps, dropped, tone, framesBefore, framesAfter, timeBefore, timeAfter] =
    Array.from({ length: 13 }, column);
  let frame = 0;
  let engineLead = 0;
  let end = 0;
  return Array.from({ length: count }, (_, i) => {
    const start = end + gap[i];
    end = start + length[i];
    frame += 1 + skipped[i];
    engineLead += engineShift[i];
    return {
      from: (start - timeBefore[i]) / second,
      to: (end + timeAfter[i]) / second,
      first: frame - framesBefore[i],
      last: frame + framesAfter[i],
      frame,
      engine: frame + engineLead,
      start: start / second,
      length: length[i] / second,
      game: (length[i] + gameShift[i]) / second,
      lost: lost[i] / second,
      steps: steps[i],
      dropped: dropped[i],
      tone: tone[i],
    };
  });
}

/** @returns {Promise<Replays>} with the episodes in order of time */
async function loadReport() {
  /** @type {Axes & {lanes: LaneOutline[]}} */
  const outline = await unpack("outline").json();
  const read = varintReader(new Uint8Array(await unpack("bars").arrayBuffer()));
  const lanes = outline.lanes.map((given, index) => {
    /** @type {Lane} */
    const lane = { ...given, index, bars: readBars(read, given.count), episodes: [], marks: given.marks ?? [] };
    lane.episodes = (given.episodes ?? []).map((episode) => ({ ...episode, lane }));
    return lane;
  });
  const episodes = lanes.flatMap((lane) => lane.episodes).sort((a, b) => a.from - b.from);
  return { ...outline, lanes, episodes };
}

/**
 * Returns the index of the first bar that passes the test, or of the last bar. Those that pass must come last.
 * @type {(lane: Lane, test: (bar: Bar) => boolean) => number}
 */
function firstBar(lane, test) {
  let low = 0;
  let high = lane.bars.length - 1;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (test(lane.bars[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @type {(lane: Lane, time: number) => number} */
const barAt = (lane, time) => firstBar(lane, (bar) => bar.to > time);

/** @type {(lane: Lane, frame: number) => number} */
const barOfFrame = (lane, frame) => firstBar(lane, (bar) => bar.last >= frame);
