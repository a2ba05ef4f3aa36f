// Brings the page to life. If this fails, or scripts are off, the page stays as Go drew it.
/* global loadReport, Viewer, byId, within, drawMap, drawTimeline, drawCursor, drawReadout, drawDetails, turnPage, watchLane, watchMap, barAt, standsOut */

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
    byId("notice").textContent = "";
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
    document.documentElement.style.setProperty("--dock", `${byId("dock").offsetHeight}px`);
  }

  /** @param {Found} found under the pointer; with nothing, the chosen frame is read out */
  read({ time, place = time === undefined ? this.viewer.cursor : undefined }) {
    const bar = place?.lane.bars[place.index];
    drawCursor(this.viewer, bar);
    drawReadout(this.viewer.report.lanes, bar ? bar.start + bar.length / 2 : time, place?.lane);
  }

  /** @param {Found} found */
  click({ place, address }) {
    const { viewer } = this;
    if (address || !place) return this.go(address);
    const before = viewer.episode;
    this.remember(() => {
      viewer.point(place);
      const wanted = viewer.episode && viewer.around(viewer.episode);
      if (!wanted || !standsOut(place.lane.bars[place.index]) || viewer.episode === before) return;
      if (wanted.to - wanted.from < viewer.width) viewer.show(wanted.from, wanted.to - wanted.from);
    });
    this.reveal();
  }

  /** @param {() => void} change that the browser's Back undoes */
  remember(change) {
    this.saveAddress();
    const before = this.viewer.address();
    change();
    if (this.viewer.address() !== before) history.pushState(null, "", `#${this.viewer.address()}`);
  }

  /** @param {string | undefined} address to follow as a link, if there is one */
  go(address) {
    if (address !== undefined) this.remember(() => this.visit(address));
  }

  /** @param {string} address */
  visit(address) {
    const misses = this.viewer.visit(address);
    byId("notice").textContent = misses.length > 0 ? `The link asks for what this report does not have: ${misses.join(", ")}.` : "";
    this.reveal();
  }

  /** Scrolls as little as shows the chosen lane and, below it, its details. */
  reveal() {
    this.draw();
    if (!this.viewer.cursor) return byId("chart").scrollIntoView({ block: "nearest" });
    const lane = within(byId("chart"), ".lane")[this.viewer.cursor.lane.index];
    if (lane.nextElementSibling !== byId("details")) lane.after(byId("details"));
    for (const element of [byId("details"), lane]) element.scrollIntoView({ block: "nearest" });
  }

  /** @param {MouseEvent} event on a link, or on a row of the list */
  follow(event) {
    if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const link = event.target.closest("a") ?? event.target.closest("#episodes tr, #marks tr")?.querySelector("a");
    if (link) event.preventDefault();
    this.go(link?.hash.slice(1));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { viewer } = this;
    const toLane = (/** @type {number} */ direction) => {
      const lane = viewer.cursor && viewer.report.lanes[viewer.cursor.lane.index + direction];
      return lane && (() => viewer.point({ lane, index: barAt(lane, viewer.focus()) }));
    };
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      arrowleft: () => (event.shiftKey ? viewer.pan(-0.25) : viewer.step(-1)),
      arrowright: () => (event.shiftKey ? viewer.pan(0.25) : viewer.step(1)),
      arrowup: toLane(-1),
      arrowdown: toLane(1),
      "+": () => viewer.zoom(0.5),
      "=": () => viewer.zoom(0.5),
      "-": () => viewer.zoom(2),
      a: () => viewer.pan(-0.25),
      d: () => viewer.pan(0.25),
      n: () => this.go(viewer.neighbour(1)?.id),
      p: () => this.go(viewer.neighbour(-1)?.id),
      0: () => this.go(""),
      escape: viewer.cursor && (() => viewer.clear(viewer.span)),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    this.reveal();
  }

  async copyLink() {
    this.saveAddress();
    // Browsers keep the clipboard from a page that is served without HTTPS.
    const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    byId("notice").textContent = isCopied ? "The link is copied." : `Copy this link: ${location.href}`;
  }

  toggleOrder() {
    const button = byId("order");
    const byTime = button.ariaPressed !== "true";
    button.ariaPressed = String(byTime);
    const ids = byTime ? this.viewer.report.episodes.map((episode) => episode.id) : [...this.rows.keys()];
    within(byId("episodes"), "tbody")[0].append(...ids.flatMap((id) => this.rows.get(id) ?? []));
  }

  start() {
    const { viewer } = this;
    drawMap();
    for (const id of ["previous", "next"]) byId(id).hidden = this.rows.size === 0;
    document.body.classList.add("live");
    const keys = { in: "+", out: "-", whole: "0", previous: "p", next: "n" };
    for (const [id, key] of Object.entries(keys)) byId(id).addEventListener("click", () => this.press(new KeyboardEvent("keydown", { key })));
    const buttons = { earlier: () => turnPage(viewer, -1), later: () => turnPage(viewer, 1), order: () => this.toggleOrder(), copy: () => this.copyLink() };
    for (const [id, action] of Object.entries(buttons)) document.getElementById(id)?.addEventListener("click", action);
    for (const lane of viewer.report.lanes) watchLane(viewer, lane, (found) => this.read(found), (found) => this.click(found));
    watchMap(viewer);
    document.addEventListener("click", (event) => this.follow(event));
    document.addEventListener("keydown", (event) => this.press(event));
    // Unlike hashchange, this also comes for a link to what is already chosen.
    window.addEventListener("popstate", () => this.visit(location.hash.slice(1)));
    window.addEventListener("resize", () => drawTimeline(viewer));
    history.scrollRestoration = "manual";
    if (location.hash) this.visit(location.hash.slice(1));
    else this.draw();
  }
}

loadReport().then((report) => new ReportPage(report).start());
