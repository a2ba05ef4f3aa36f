// Opens the HTML report in a real browser. Needs aego and chromium on the PATH.
// With SCREENSHOTS set to a folder, it leaves pictures there.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

/** @typedef {import("playwright-core").Page} Page */

const dir = fs.mkdtempSync(path.join(os.tmpdir(), "aego-report-"));
const file = path.join(dir, "report.html");
const address = pathToFileURL(file).href;
/** @type {import("playwright-core").Browser} */
let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim() });
});
after(async () => {
  await browser.close();
  fs.rmSync(dir, { recursive: true });
});

/** @param {string[]} args */
const aego = (args) => execFileSync("aego", args, { cwd: dir, stdio: "pipe", maxBuffer: 1 << 28 }).toString();

/**
 * @param {import("node:test").TestContext} t
 * @param {string[]} args
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function open(t, args, options) {
  aego([...args, "-o", file]);
  const page = await browser.newPage({ viewport: { width: 1120, height: 1000 }, ...options });
  page.setDefaultTimeout(10000);
  /** @type {string[]} */
  const noise = [];
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || noise.push(request.url()));
  t.after(() => assert.deepEqual(noise, [], "no console output and no request"));
  await page.goto(address);
  if (options?.javaScriptEnabled !== false) await page.locator("body.live").waitFor();
  return page;
}

/** @type {(page: Page, name: string) => Promise<void>} */
async function picture(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

/** @type {(page: Page, text: RegExp) => Promise<void>} */
const reads = (page, text) => page.locator("#readout", { hasText: text }).waitFor();

/**
 * Returns the place on the screen of a share of the chart's width.
 * @type {(page: Page, share: number) => Promise<{x: number, y: number}>}
 */
async function spot(page, share) {
  const plot = page.locator(".lengths").first();
  await plot.scrollIntoViewIfNeeded();
  const box = await plot.boundingBox();
  assert.ok(box);
  return { x: box.x + box.width * share, y: box.y + box.height / 2 };
}

/**
 * Does something that moves the view, and returns the new one, as the address keeps it.
 * @type {(page: Page, action: () => Promise<void>) => Promise<{from: number, to: number}>}
 */
async function viewAfter(page, action) {
  const old = page.url();
  await action();
  await page.waitForURL((url) => url.href !== old);
  await page.waitForTimeout(300);
  const [from, to] = (new URLSearchParams(page.url().split("#")[1]).get("view") ?? "").split("-").map(Number);
  return { from, to };
}

/** @type {(got: number, want: number, slack: number) => void} */
const near = (got, want, slack) => assert.ok(Math.abs(got - want) <= slack, `${got} is not within ${slack} of ${want}`);

// Half an hour: a stall, a pause, slow motion, a hitch at 10:03, a slow stretch, and two minutes of stutter.
const play = [
  "--pattern", `3s 60fps*36000 0.4s 60fps*18000 12fps*100 60fps*20000 ${"58ms 60fps*45 ".repeat(149)} 60fps*26000`,
  "--stall", "2s", "--at", "2m:pause", "--at", "4m:resume", "--at", "6m:scale=0.25", "--at", "8m:scale=1",
];
const session = ["simulate", ...play];

for (const [colorScheme, ground] of /** @type {const} */ ([["light", "rgb(245, 246, 248)"], ["dark", "rgb(15, 19, 25)"]])) {
  test(`half an hour in ${colorScheme}`, async (t) => {
    const page = await open(t, [...session, "--jitter", "2ms"], { colorScheme });
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), ground);
    assert.deepEqual(await page.locator(".band.mark").allTextContents(), ["paused", "scale 0.25", "stall, left out"]);
    assert.deepEqual(await page.locator("#episodes a").allInnerTexts(), ["stutter", "slow", "hitch"]);
    await picture(page, colorScheme);
    await page.locator("#episodes a.slow").click();
    await page.locator("#chosen", { hasText: /^slow at 15:0/ }).waitFor();
    const slow = await page.locator("#chart path.losing").boundingBox();
    assert.ok(slow && slow.width > 700, "the slow stretch fills the chart, in the colour of lost time");
    await picture(page, `${colorScheme}-episode`);
  });
}

test("the wheel zooms to single frames, and a drag pans", async (t) => {
  const page = await open(t, session);
  const total = 1798.1;
  const hitch = await spot(page, 603.2 / total);
  await page.mouse.move(hitch.x + 2, hitch.y);
  await reads(page, /^Frame 36002 at 10:03\.000 took 400\.00 ms: 4 steps run, 2 dropped, 333\.33 ms lost$/);
  const zoomed = await viewAfter(page, () => page.mouse.wheel(0, -1800));
  near(zoomed.to - zoomed.from, total / 4096, 0.01);
  const bars = await page.locator("#chart path.calm").getAttribute("d");
  near((bars ?? "").split("M").length - 1, 27, 2);

  const start = await spot(page, 0.75);
  const end = await spot(page, 0.25);
  const panned = await viewAfter(page, async () => {
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 4 });
    await page.mouse.up();
  });
  near(panned.from - zoomed.from, (zoomed.to - zoomed.from) / 2, 0.002);
});

test("an episode has a link, and the address keeps the view", async (t) => {
  const page = await open(t, session);
  await page.locator("#chart a.hitch").click();
  await reads(page, /^Frame 36002 /);
  assert.equal(page.url(), `${address}#episode-36002`);
  await page.goBack();
  await page.locator("#details").waitFor({ state: "hidden" });
  await page.goForward();
  await reads(page, /^Frame 36002 /);

  await viewAfter(page, async () => {
    await page.locator("#in").click();
    await page.locator("#frames tr", { hasText: "36004" }).click();
  });
  const times = await page.locator(".times").innerText();
  await page.reload();
  await reads(page, /^Frame 36004 /);
  assert.equal(await page.locator(".times").innerText(), times);

  await page.goto(`${address}#episode-1&view=9-x&frame=y`);
  await page.locator("#notice", { hasText: /does not have: episode-1, view=9-x, frame=y\.$/ }).waitFor();
  await page.goto(`${address}#episode-54050`);
  await page.locator("#chosen", { hasText: /^slow/ }).waitFor();
  const frame = await viewAfter(page, async () => void (await page.goto(`${address}#frame=600`)));
  near(frame.to - frame.from, 41 / 60, 0.01);
  assert.deepEqual(await viewAfter(page, async () => void (await page.goto(`${address}#view=21:00-23:00`))), { from: 1260, to: 1380 });
});

test("the worst frame is two keys away", async (t) => {
  const page = await open(t, session);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await reads(page, /^Frame 74103 .* took 58\.00 ms/);
  assert.equal(await page.locator("#frames tr.long").count(), 5, "the table passes over the frames between spikes");
  await page.keyboard.press("p");
  await page.keyboard.press("p");
  await page.keyboard.press("ArrowRight");
  await reads(page, /^Frame 36003 /);
  await page.keyboard.press("0");
  await page.waitForURL(address);
});

test("a phone can tap and pinch, and needs no sideways scrolling", async (t) => {
  const page = await open(t, session, { viewport: { width: 380, height: 800 }, hasTouch: true, isMobile: true });
  const hitch = await spot(page, 603.2 / 1798.1);
  await page.touchscreen.tap(hitch.x + 8, hitch.y);
  await reads(page, /^Frame 36002 /);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  await picture(page, "phone");

  // The table passes over the usual frames between spikes, and shows that it does.
  await page.locator("#episodes a.stutter").first().tap();
  await page.locator("#frames .after-gap").first().waitFor();

  await page.goto(`${address}#view=100-200`);
  const { x, y } = await spot(page, 0.5);
  const screen = await page.context().newCDPSession(page);
  const fingers = (/** @type {number} */ apart) => [{ id: 0, x: x - apart, y }, { id: 1, x: x + apart, y }];
  const pinched = await viewAfter(page, async () => {
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(25) });
    for (const apart of [50, 75, 100]) await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(apart) });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  });
  near(pinched.from, 137.5, 1);
  near(pinched.to, 162.5, 1);
});

test("print shows every row and the legend, on white", async (t) => {
  const page = await open(t, ["simulate", "--pattern", "60fps*200 0.3s ".repeat(60)], { colorScheme: "dark", viewport: { width: 700, height: 900 } });
  await page.locator("#worst").click();
  await page.emulateMedia({ media: "print" });
  const isCut = (/** @type {Element} */ box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
  for (const box of await page.locator(".scroll").all()) assert.equal(await box.evaluate(isCut), false);
  assert.equal(await page.locator("#episodes tbody tr").count(), 60);
  assert.equal(await page.locator(".legend .losing").evaluate((key) => getComputedStyle(key).printColorAdjust), "exact");
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(255, 255, 255)");
  assert.equal(await page.locator("#whole").isVisible(), false);
  await picture(page, "print");
});

test("without scripts there is the verdict, the overview and the list", async (t) => {
  const page = await open(t, session, { javaScriptEnabled: false });
  assert.match(await page.locator("#answer p").first().innerText(), /^3 problems/);
  assert.ok(await page.locator("#chart path.losing").isVisible());
  assert.equal(await page.locator("button:visible").count(), 0);
  await page.locator("#chart a.hitch").click();
  assert.match(await page.locator("tr:target").innerText(), /^hitch\s+10:03\.0/);
  await picture(page, "static");
});

test("a clean run shows no trouble", async (t) => {
  const page = await open(t, ["simulate", "--pattern", "60fps*20000", "--jitter", "1ms"]);
  assert.equal(await page.locator(".legend").innerText(), "usual frame");
  assert.equal(await page.locator(".limit, .band, .grave").count(), 0);
  await picture(page, "clean");
});

test("the frames in the page are those of the CSV", async (t) => {
  const args = ["simulate", "--pattern", "60fps*50 0.3s 9fps*50 4s 60fps*50", "--jitter", "5ms", "--skip", "0.2s", "--stall", "3s", "--at", "30:scale=0.5"];
  const page = await open(t, args);
  const [titles, ...rows] = aego([...args, "--format", "csv"]).trim().split("\n").map((line) => line.split(","));
  for (const row of rows.filter((_, i) => i % 13 === 0)) {
    const cell = (/** @type {string} */ title) => Number(row[titles.indexOf(title)]);
    await page.goto(`${address}#frame=${cell("frame")}`);
    await reads(page, new RegExp(`^Frame ${cell("frame")} `));
    const [, , wall, game, steps, dropped] = (await page.locator("#frames tr[aria-current] td").allInnerTexts()).map(Number);
    near(wall, cell("wall_dt") * 1000, 0.0051);
    near(game, cell("game_dt") * 1000, 0.0051);
    assert.deepEqual([steps, dropped], [cell("steps"), cell("dropped")]);
  }
});

test("of a million frames, those around a spike are kept", async (t) => {
  const page = await open(t, ["simulate", "--pattern", "60fps*499999 0.3s 60fps*500000"]);
  const middle = await spot(page, 0.5);
  await page.mouse.click(middle.x, middle.y);
  await reads(page, /^Frame 500000 at 2:18:53\.316 took 300\.00 ms/);
  await page.keyboard.press("ArrowLeft");
  await reads(page, /^Frame 499999 at /);
  await page.goto(`${address}#frame=1000`);
  await reads(page, /, the worst of 910-1010, /);
});

test("a comparison has its lanes on one time axis", async (t) => {
  const page = await open(t, ["compare", "--pattern", "60fps*3000 0.3s 60fps*3000", "--pattern", "60fps*1000 12fps*60 60fps*3000"]);
  assert.match(await page.locator("#answer").innerText(), /\[2\] .* against \[1\]/);
  await picture(page, "compare");
  await page.locator("#chart a.slow").click();
  await reads(page, /^\[2\] .* Frame 1001 /);
  const [first, second] = await page.locator(".times").allInnerTexts();
  assert.equal(first, second);
  await page.keyboard.press("ArrowUp");
  await reads(page, /^\[1\] .* Frame 1003 at 0:16\.700/);
});

test("names stay text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  fs.writeFileSync(path.join(dir, `${name}.csv`), `</script>${name}\n0.5\n`);
  const page = await open(t, ["compare", "--trace", `${name}.csv`, "--unit", "s", "aego", "unity"]);
  await page.locator("#worst").click();
  assert.ok((await page.locator("main").innerText()).includes(`${name}.csv`));
  assert.equal(await page.locator("img").count(), 0);
});
