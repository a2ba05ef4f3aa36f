// Brings the page to life. If this fails, or scripts are off, the page stays as Go drew it.
/* global loadReport, Viewer, byId, within, drawMap, drawTimeline, drawCursor, drawDetails, turnPage, describeBar, watchChart, watchMap, tones */

class ReportPage {
  /** @param {Replays} report */
  constructor(report) {
    this.viewer = new Viewer(report, () => this.drawSoon());
    this.drawing = 0;
    this.saving = 0;
    /** The list's rows, by their episodes' ids and costliest first. */
    this.rows = new Map(within(document.body, "#episodes tbody tr").map((row) => [row.id, row]));
    // A link to an episode now leads to the timeline, so the browser must not scroll to the row.
    for (const row of this.rows.values()) row.removeAttribute("id");
  }

  drawSoon() {
    cancelAnimationFrame(this.drawing);
    this.drawing = requestAnimationFrame(() => this.draw());
    // Browsers refuse an address that changes on every frame of a drag.
    clearTimeout(this.saving);
    this.saving = window.setTimeout(() => this.saveAddress(), 150);
  }

  saveAddress() {
    const address = this.viewer.address();
    history.replaceState(null, "", address ? `#${address}` : location.href.split("#")[0]);
  }

  draw() {
    const { viewer } = this;
    drawTimeline(viewer);
    drawDetails(viewer);
    this.read({});
    for (const [id, row] of this.rows) row.ariaCurrent = id === viewer.episode?.id ? "true" : null;
    byId("previous").ariaDisabled = String(!viewer.neighbour(-1));
    byId("next").ariaDisabled = String(!viewer.neighbour(1));
    byId("out").ariaDisabled = String(viewer.isWhole);
  }

  /** @param {{place?: Place, mark?: Mark}} found under the pointer; with nothing, the chosen frame is read out */
  read({ place, mark }) {
    const shown = mark ? undefined : (place ?? this.viewer.cursor);
    drawCursor(this.viewer, shown);
    const text = shown ? describeBar(shown.lane, shown.lane.bars[shown.index]) : mark?.title;
    byId("readout").textContent = text ?? "Choose a frame to read it.";
  }

  /** @param {{place?: Place, mark?: Mark}} found */
  click(found) {
    const { viewer } = this;
    if (!found.place) return this.read(found);
    const before = viewer.episode;
    const stoodOut = found.place.lane.bars[found.place.index].tone >= tones.indexOf("long");
    this.remember(() => {
      viewer.point(/** @type {Place} */ (found.place));
      const wanted = viewer.episode && viewer.around(viewer.episode);
      if (!wanted || !stoodOut || viewer.episode === before) return;
      if (wanted.to - wanted.from < viewer.width) viewer.show(wanted.from, wanted.to - wanted.from);
    });
  }

  /**
   * Makes a change that the browser's Back undoes.
   * @param {() => void} change
   */
  remember(change) {
    byId("notice").textContent = "";
    this.saveAddress();
    const before = this.viewer.address();
    change();
    if (this.viewer.address() !== before) history.pushState(null, "", `#${this.viewer.address()}`);
  }

  /** @param {Episode | undefined} episode */
  choose(episode) {
    if (episode) this.remember(() => this.viewer.choose(episode));
  }

  /** @param {MouseEvent} event on a link to an episode, or on its row */
  follow(event) {
    if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const link = event.target.closest("a") ?? event.target.closest("#episodes tr")?.querySelector("a");
    const episode = this.viewer.report.episodes.find((e) => link?.hash === `#${e.id}`);
    if (!episode) return;
    event.preventDefault();
    this.choose(episode);
    this.reveal();
  }

  /** Scrolls to the chosen lane, and gives it the keyboard. */
  reveal() {
    this.draw();
    byId("chart").focus({ preventScroll: true });
    byId("timeline").scrollIntoView();
    const lane = this.viewer.cursor?.lane;
    if (lane) within(byId("chart"), ".lane")[lane.index].scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { viewer } = this;
    const isOnChart = event.target === byId("chart");
    const hasLanes = viewer.report.lanes.length > 1;
    /** @type {Record<string, (() => void) | false>} */
    const actions = {
      arrowleft: isOnChart && (() => (event.shiftKey ? viewer.pan(-0.25) : viewer.step(-1))),
      arrowright: isOnChart && (() => (event.shiftKey ? viewer.pan(0.25) : viewer.step(1))),
      arrowup: isOnChart && hasLanes && (() => viewer.changeLane(-1)),
      arrowdown: isOnChart && hasLanes && (() => viewer.changeLane(1)),
      "+": () => viewer.zoom(0.5),
      "=": () => viewer.zoom(0.5),
      "-": () => viewer.zoom(2),
      a: () => viewer.pan(-0.25),
      d: () => viewer.pan(0.25),
      n: () => this.choose(viewer.neighbour(1)),
      p: () => this.choose(viewer.neighbour(-1)),
      0: () => this.remember(() => viewer.showWhole()),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  toggleOrder() {
    const button = byId("order");
    const byTime = button.ariaPressed !== "true";
    button.ariaPressed = String(byTime);
    const ids = byTime ? this.viewer.report.episodes.map((episode) => episode.id) : [...this.rows.keys()];
    within(byId("episodes"), "tbody")[0].append(...ids.flatMap((id) => this.rows.get(id) ?? []));
  }

  /** @param {string} url */
  visit(url) {
    const misses = this.viewer.visit(new URL(url).hash.slice(1));
    byId("notice").textContent = misses.length > 0 ? `The link asks for what this report does not have: ${misses.join(", ")}.` : "";
    this.draw();
  }

  listen() {
    const { viewer } = this;
    const buttons = {
      in: () => viewer.zoom(0.5),
      out: () => viewer.zoom(2),
      whole: () => this.remember(() => viewer.showWhole()),
      previous: () => this.choose(viewer.neighbour(-1)),
      next: () => this.choose(viewer.neighbour(1)),
      earlier: () => turnPage(viewer, -1),
      later: () => turnPage(viewer, 1),
      order: () => this.toggleOrder(),
    };
    for (const [id, action] of Object.entries(buttons)) document.getElementById(id)?.addEventListener("click", action);
    watchChart(viewer, (found) => this.read(found), (found) => this.click(found));
    watchMap(viewer);
    document.addEventListener("click", (event) => this.follow(event));
    byId("timeline").addEventListener("keydown", (event) => this.press(event));
    // The event's address counts, since a save that was due may have replaced it in the bar.
    window.addEventListener("hashchange", (event) => this.visit(event.newURL));
    window.addEventListener("resize", () => drawTimeline(viewer));
  }

  start() {
    const chart = byId("chart");
    chart.tabIndex = 0;
    chart.role = "application";
    chart.ariaLabel = "Frame times";
    drawMap();
    for (const id of ["previous", "next"]) byId(id).hidden = this.rows.size === 0;
    document.body.classList.add("live");
    this.listen();
    this.visit(location.href);
    if (location.hash) this.reveal();
  }
}

loadReport().then((report) => new ReportPage(report).start());
