// What the page shows, the ways to change it, and its address.
/* global barAt, barOfFrame */
/* exported Viewer */

/** @typedef {{lane: Lane, index: number}} Place A bar of a lane. */

/** How many bars on each side show what is usual. */
const neighbours = 20;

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
   * @type {(from: number, width: number) => Span}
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

  /** @param {Span} span to show, with nothing chosen */
  clear(span) {
    this.span = span;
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
   * Returns an episode with its neighbours.
   * @param {Episode} episode
   */
  around(episode) {
    const { lane } = episode;
    const before = lane.bars[Math.max(barOfFrame(lane, episode.first) - neighbours, 0)];
    const margin = Math.max((episode.to - episode.from) / 20, Math.min(episode.from - before.from, 2), 0.1);
    return this.fit(episode.from - margin, episode.to - episode.from + 2 * margin);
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

  /** @param {1 | -1} direction to move one frame in; with none chosen, the middle one is */
  step(direction) {
    const lane = this.cursor?.lane ?? this.report.lanes[0];
    const index = this.cursor ? this.cursor.index + direction : barAt(lane, this.focus());
    if (lane.bars[index]) this.point({ lane, index });
  }

  /** Returns the part of the address after "#", with its parts in the order in which they apply. */
  address() {
    const parts = [];
    if (this.episode) parts.push(this.episode.id);
    if (this.cursor && !this.episode && this.cursor.lane.index > 0) parts.push(`replay=${this.cursor.lane.index + 1}`);
    const frame = this.cursor?.lane.bars[this.cursor.index].frame;
    const namesFrame = frame !== undefined && frame !== this.episode?.worst;
    if (namesFrame) parts.push(`frame=${frame}`);
    const spell = (/** @type {Span} */ span) => `${span.from.toFixed(4)}-${span.to.toFixed(4)}`;
    const implied = this.episode ? this.around(this.episode) : this.report.time;
    if (namesFrame || spell(this.span) !== spell(implied)) parts.push(`view=${spell(this.span)}`);
    return parts.join("&");
  }

  /**
   * Shows what an address asks for, and returns the parts of it that it could not.
   * @param {string} address
   */
  visit(address) {
    const parts = new URLSearchParams(address);
    this.clear(this.report.time);
    const lane = this.report.lanes[Number(parts.get("replay")) - 1];
    return [...parts].filter(([key, value]) => !this.visitPart(key, value, lane)).map(([key, value]) => (value ? `${key}=${value}` : key));
  }

  /** @type {(key: string, value: string, lane: Lane | undefined) => boolean} */
  visitPart(key, value, lane) {
    if (key === "replay") return lane !== undefined;
    if (key === "frame") return this.visitFrame(Number(value), this.episode?.lane ?? lane ?? this.report.lanes[0]);
    if (key === "view") {
      // A time is seconds, or as on a stopwatch.
      const [from, to] = value.split("-").map((time) => time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0));
      const isInTrace = from < to && from < this.report.time.to && to > this.report.time.from && Number.isFinite(to);
      if (isInTrace) this.show(from, to - from);
      return isInTrace;
    }
    // Any frame of an episode leads to it, so a link outlives a change that moves its start.
    const [, prefix, frame] = /^(.*-)(\d+)$/.exec(key) ?? [];
    const holdsFrame = (/** @type {Episode} */ e) => e.id === prefix + e.first && e.first <= Number(frame) && Number(frame) <= e.last;
    const episode = this.report.episodes.find((e) => e.id === key) ?? this.report.episodes.find(holdsFrame);
    if (!episode) return false;
    this.episode = episode;
    this.span = this.around(episode);
    this.point({ lane: episode.lane, index: barOfFrame(episode.lane, episode.worst) });
    return true;
  }

  /** @type {(frame: number, lane: Lane) => boolean} */
  visitFrame(frame, lane) {
    const index = barOfFrame(lane, frame);
    const bar = lane.bars[index];
    if (!(bar.first <= frame && frame <= bar.last)) return false;
    if (!this.episode) {
      const from = lane.bars[Math.max(index - neighbours, 0)].from;
      this.show(from, lane.bars[Math.min(index + neighbours, lane.bars.length - 1)].to - from);
    }
    this.point({ lane, index });
    return true;
  }
}
