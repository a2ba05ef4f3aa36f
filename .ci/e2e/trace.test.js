// Records real Chrome traces of a small game, and holds what aego reads from them
// to the page's own deltas. Needs aego and chromium on the PATH.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

/**
 * @typedef {object} Game
 * @property {number} callbacks in each frame
 * @property {boolean} [inWorker]
 * @property {boolean} [marks] names each frame with a mark and a measure
 * @property {boolean} [idles] draws, and then waits, before and after its loop
 */

// Long enough that 3% of the time is more than a busy machine delays the first frame.
const frames = 240;
const hitchFrame = 60;
const hitchMs = 1000;
const timeline = ["-*", "devtools.timeline"];
const panel = [...timeline, "disabled-by-default-devtools.timeline", "disabled-by-default-devtools.timeline.frame", "blink.user_timing"];

const dir = fs.mkdtempSync(path.join(os.tmpdir(), "aego-trace-"));
/** @type {import("playwright-core").Browser} */
let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim() });
});
after(async () => {
  await browser.close();
  fs.rmSync(dir, { recursive: true });
});

/**
 * Runs in the page or its worker, and resolves to when each frame began, in ms.
 * @param {Game & {frames: number, hitchFrame: number, hitchMs: number, canvas: HTMLCanvasElement | OffscreenCanvas}} game
 * @returns {Promise<number[]>}
 */
function play(game) {
  const pen = /** @type {CanvasRenderingContext2D} */ (game.canvas.getContext("2d"));
  /** @type {number[]} */
  const starts = [];
  return new Promise((resolve) => {
    function update() {
      const frame = starts.push(performance.now()) - 1;
      if (game.marks) {
        performance.mark(`frame ${frame}`);
        performance.measure(`frame ${frame}`, { start: starts[frame], duration: 1 });
      }
      pen.fillRect(frame, 0, 1, 10);
      while (frame === game.hitchFrame && performance.now() < starts[frame] + game.hitchMs);
      if (frame < game.frames) requestAnimationFrame(update);
      else resolve(starts);
    }
    function follow() {
      if (starts.length <= game.frames) requestAnimationFrame(follow);
    }
    requestAnimationFrame(update);
    for (let i = 1; i < game.callbacks; i++) requestAnimationFrame(follow);
  });
}

/**
 * Runs in the page.
 * @param {Game} game
 * @returns {Promise<number[]>}
 */
async function start(game) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  /** @param {string} text */
  async function idle(text) {
    await new Promise((resolve) => setTimeout(resolve, 700));
    document.body.append(text);
    await new Promise((resolve) => setTimeout(resolve, 700));
  }
  if (game.idles) await idle("ready");
  const starts = await (game.inWorker ? playInWorker() : play({ ...game, frames, hitchFrame, hitchMs, canvas }));
  if (game.idles) await idle("over");
  return starts;

  /** @returns {Promise<number[]>} */
  function playInWorker() {
    const worker = new Worker(URL.createObjectURL(new Blob([`${play}; onmessage = (e) => play(e.data).then((s) => postMessage(s))`])));
    const offscreen = canvas.transferControlToOffscreen();
    worker.postMessage({ ...game, frames, hitchFrame, hitchMs, canvas: offscreen }, [offscreen]);
    setInterval(() => document.body.append("score"), 500);
    return new Promise((resolve) => worker.addEventListener("message", (e) => resolve(e.data)));
  }
}

/**
 * @param {Game} game
 * @param {string[]} categories
 */
async function record(game, categories) {
  const html = path.join(dir, "game.html");
  const file = path.join(dir, "trace.json");
  const constants = `const { frames, hitchFrame, hitchMs } = ${JSON.stringify({ frames, hitchFrame, hitchMs })}`;
  fs.writeFileSync(html, "<!doctype html><title>Game</title><body>");
  const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
  await page.goto(pathToFileURL(html).href);
  await browser.startTracing(page, { path: file, categories });
  /** @type {number[]} */
  const starts = await page.evaluate(`{ ${constants}; ${play}; (${start})(${JSON.stringify(game)}) }`);
  await browser.stopTracing();
  await page.close();
  return { file, deltas: starts.slice(1).map((ms, i) => (ms - starts[i]) / 1000) };
}

/**
 * @param {string} what
 * @param {number} read
 * @param {number} own
 * @param {number} tolerance
 */
function assertNear(what, read, own, tolerance) {
  assert.ok(Math.abs(read - own) <= tolerance, `${what}: aego read ${read}, and the page saw ${own}`);
}

/** @type {[string, Game, string[], string][]} */
const cases = [
  ["on the main thread", { callbacks: 1 }, panel, "BeginMainThreadFrame"],
  ["in a worker", { callbacks: 1, inWorker: true }, panel, "FireAnimationFrame"],
  ["with two callbacks a frame", { callbacks: 2 }, panel, "BeginMainThreadFrame"],
  ["with two callbacks and only the timeline", { callbacks: 2 }, timeline, "FireAnimationFrame"],
  ["that marks its own frames", { callbacks: 2, marks: true }, panel, "BeginMainThreadFrame"],
  ["that idles before and after", { callbacks: 2, idles: true }, panel, "BeginMainThreadFrame"],
];

for (const [name, game, categories, event] of cases) {
  test(`a game ${name}`, { timeout: 120_000 }, async () => {
    const { file, deltas } = await record(game, categories);
    const output = execFileSync("aego", ["simulate", "--trace", file, "--format", "json"], { cwd: dir, stdio: "pipe" });
    /** @type {{trace: {format: string, column: string}, frames: {wall_dt: number}[], summary: {wall_time: number}, doubts?: unknown[]}} */
    const result = JSON.parse(output.toString());
    const walls = result.frames.map((frame) => frame.wall_dt);
    const total = deltas.reduce((sum, dt) => sum + dt);
    // A busy machine may stop the thread between a frame's event and the page's
    // reading of the time, which moves time only to a neighbouring frame.
    const neighbours = deltas[hitchFrame - 1] + deltas[hitchFrame + 1];
    const overrun = deltas[hitchFrame] - hitchMs / 1000;

    assert.deepEqual([result.trace.format, result.trace.column], ["chrome", event]);
    assert.deepEqual(result.doubts ?? [], []);
    assertNear("frames", walls.length, deltas.length, 2);
    assertNear("time", result.summary.wall_time, total, 0.03 * total);
    assertNear("longest frame", Math.max(...walls), Math.max(...deltas), 0.1 + neighbours + overrun);
  });
}
