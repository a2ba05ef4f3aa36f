// What the page shows, the ways to change it, and its address.
/* global barAt, barOfFrame, worstBetween */
/* exported Viewer */

/** @typedef {{lane: Lane, index: number}} Place A bar of a lane. */

class Viewer {
  /**
   * @param {Replays} report
   * @param {() => void} onChange
   */
  constructor(report, onChange) {
    this.report = report;
    this.onChange = onChange;
    /** @type {Span} */
    this.span = report.time;
    /** @type {Episode | undefined} */
    this.episode = undefined;
    /** @type {Place | undefined} */
    this.cursor = undefined;
  }

  get width() {
    return this.span.to - this.span.from;
  }

  get isWhole() {
    return this.width >= this.report.time.to - this.report.time.from - 1e-9;
  }

  /**
   * Returns the span nearest to the one asked for that lies inside the trace.
   * @param {number} from
   * @param {number} width
   */
  fit(from, width) {
    const narrowest = 0.01;
    const all = this.report.time;
    const fitted = Math.min(Math.max(width, narrowest), all.to - all.from);
    const centred = from + (width - fitted) / 2;
    const start = Math.max(Math.min(centred, all.to - fitted), all.from);
    return { from: start, to: start + fitted };
  }

  /** @type {(from: number, width: number) => void} */
  show(from, width) {
    this.span = this.fit(from, width);
    this.onChange();
  }

  showWhole() {
    this.span = this.report.time;
    this.episode = undefined;
    this.cursor = undefined;
    this.onChange();
  }

  /**
   * @param {number} factor by which the span grows
   * @param {number} [anchor] the time that stays in place; by default the chosen frame, or the middle
   */
  zoom(factor, anchor = this.focus()) {
    const { from, to } = this.fit(this.span.from, this.width * factor);
    const width = to - from;
    this.show(anchor - ((anchor - this.span.from) * width) / this.width, width);
  }

  /** @param {number} share of the span; below 0 for earlier */
  pan(share) {
    this.show(this.span.from + share * this.width, this.width);
  }

  /** Returns the middle of the chosen frame if that is in view, and else the middle of the view. */
  focus() {
    const bar = this.cursor?.lane.bars[this.cursor.index];
    const middle = bar ? bar.start + bar.length / 2 : NaN;
    return middle >= this.span.from && middle <= this.span.to ? middle : this.span.from + this.width / 2;
  }

  /**
   * Returns an episode with enough frames on each side to show what is usual.
   * @param {Episode} episode
   */
  around(episode) {
    const neighbours = 20;
    const { lane } = episode;
    const before = lane.bars[Math.max(barOfFrame(lane, episode.first) - neighbours, 0)];
    const margin = Math.max((episode.to - episode.from) / 20, Math.min(episode.from - before.from, 2), 0.1);
    return this.fit(episode.from - margin, episode.to - episode.from + 2 * margin);
  }

  /** @param {Episode} episode */
  choose(episode) {
    this.episode = episode;
    this.cursor = { lane: episode.lane, index: barOfFrame(episode.lane, episode.worst) };
    this.span = this.around(episode);
    this.onChange();
  }

  /**
   * Returns the episode that follows the chosen one, or the chosen frame.
   * @param {1 | -1} direction
   */
  neighbour(direction) {
    const { episodes } = this.report;
    if (this.episode) return /** @type {Episode | undefined} */ (episodes[episodes.indexOf(this.episode) + direction]);
    if (!this.cursor && this.isWhole) return episodes.at(direction > 0 ? 0 : -1);
    const time = this.focus();
    return direction > 0 ? episodes.find((e) => e.from > time) : episodes.findLast((e) => e.from < time);
  }

  /**
   * Chooses a frame and the episode that it lies in, and brings it into view.
   * @param {Place} place
   */
  point(place) {
    const bar = place.lane.bars[place.index];
    const holds = (/** @type {Episode} */ e) => e.lane === place.lane && e.first <= bar.frame && bar.frame <= e.last;
    this.cursor = place;
    if (!this.episode || !holds(this.episode)) this.episode = place.lane.episodes.find(holds);
    if (bar.to <= this.span.from || bar.from >= this.span.to) {
      this.span = this.fit(bar.start + bar.length / 2 - this.width / 2, this.width);
    }
    this.onChange();
  }

  /**
   * Moves to the next frame. Where frames are too thin to see, it moves to the worst of the next few.
   * @param {1 | -1} direction
   */
  step(direction) {
    const lane = this.cursor?.lane ?? this.report.lanes[0];
    const here = this.cursor?.index ?? barAt(lane, this.span.from) - direction;
    const next = Math.min(Math.max(here + direction, 0), lane.bars.length - 1);
    const stride = this.width / 200;
    const far = barAt(lane, lane.bars[next].from + direction * stride);
    const isThin = lane.bars[next].to - lane.bars[next].from < stride;
    const index = isThin ? worstBetween(lane, Math.min(next, far), Math.max(next, far), far) : next;
    this.point({ lane, index });
  }

  /** @param {1 | -1} direction */
  changeLane(direction) {
    const { lanes } = this.report;
    const lane = lanes[((this.cursor?.lane.index ?? -direction) + direction + lanes.length) % lanes.length];
    this.point({ lane, index: barAt(lane, this.focus()) });
  }

  /** Returns the part of the address after "#". It leaves out what choosing the episode would give anyway. */
  address() {
    const parts = [];
    if (this.episode) parts.push(this.episode.id);
    const usual = this.episode ? this.around(this.episode) : this.report.time;
    const spell = (/** @type {Span} */ span) => `${span.from.toFixed(4)}-${span.to.toFixed(4)}`;
    if (spell(this.span) !== spell(usual)) parts.push(`view=${spell(this.span)}`);
    const frame = this.cursor?.lane.bars[this.cursor.index].frame;
    if (frame !== undefined && frame !== this.episode?.worst) parts.push(`frame=${frame}`);
    if (this.cursor && !this.episode && this.cursor.lane.index > 0) parts.push(`replay=${this.cursor.lane.index + 1}`);
    return parts.join("&");
  }

  /** @param {string} address Parts of it that make no sense are passed over. */
  visit(address) {
    const parts = new URLSearchParams(address);
    this.showWhole();
    const episode = this.report.episodes.find((e) => parts.has(e.id));
    if (episode) this.choose(episode);
    const frame = Number(parts.get("frame") ?? NaN);
    const lane = episode?.lane ?? this.report.lanes[Number(parts.get("replay")) - 1] ?? this.report.lanes[0];
    if (Number.isFinite(frame)) this.point({ lane, index: barOfFrame(lane, frame) });
    const [from, to] = (parts.get("view") ?? "").split("-").map(Number);
    if (Number.isFinite(from + to) && from < to) this.show(from, to - from);
  }
}
