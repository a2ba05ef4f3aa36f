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
 * @type {(page: Page, share: number, part?: string) => Promise<{x: number, y: number}>}
 */
async function spot(page, share, part = ".lengths") {
  const plot = page.locator(part).first();
  await plot.evaluate((element) => element.scrollIntoView({ block: "center" }));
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

/**
 * Fails unless the first 20 pixels of the element are in the window, and above the dock.
 * @type {(page: Page, selector: string) => Promise<void>}
 */
async function assertInView(page, selector) {
  const [box, dock] = [await page.locator(selector).first().boundingBox(), await page.locator("#dock").boundingBox()];
  assert.ok(box && dock && box.y >= 0 && box.y + 20 <= dock.y, `${selector} is at ${box?.y}, and the dock at ${dock?.y}`);
}

const laptop = { viewport: { width: 1280, height: 720 } };
const phone = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };

// Half an hour: a stall, a pause, slow motion, a hitch at 10:03, a slow stretch, and two minutes of stutter.
const play = [
  "--pattern", `3s 60fps*36000 0.4s 60fps*18000 12fps*100 60fps*20000 ${"58ms 60fps*45 ".repeat(149)} 60fps*26000`,
  "--stall", "2s", "--at", "2m:pause", "--at", "4m:resume", "--at", "6m:scale=0.25", "--at", "8m:scale=1",
];
const session = ["simulate", ...play];

for (const [colorScheme, ground] of /** @type {const} */ ([["light", "rgb(245, 246, 248)"], ["dark", "rgb(15, 19, 25)"]])) {
  test(`half an hour in ${colorScheme}`, async (t) => {
    const page = await open(t, [...session, "--jitter", "2ms"], { colorScheme, viewport: { width: 1120, height: 1300 } });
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

// Half an hour with 35 hitches and a slow stretch. A hitch often has a worse one a few pixels away.
const gaps = [5200, 240, 2600, 420, 6100, 900, 4800];
const crowded = Array.from({ length: 35 }, (_, i) => `60fps*${gaps[i % 7]} ${150 + ((i * 137) % 700)}ms`);
crowded.splice(20, 0, "60fps*1500 12fps*240");

for (const [device, options] of /** @type {const} */ ([["mouse", laptop], ["touch", phone]])) {
  test(`each episode of a long trace opens where it is pointed at, by ${device}`, async (t) => {
    const args = ["simulate", "--pattern", `${crowded.join(" ")} 60fps*3000`];
    /** @type {{summary: {wall_time: number}, episodes: Record<"start" | "end" | "first_frame", number>[]}} */
    const { summary, episodes } = JSON.parse(aego([...args, "--summary", "--format", "json"]));
    assert.equal(episodes.length, 36);
    const page = await open(t, args, options);
    for (const part of [".lengths", ".strip.episodes"]) {
      for (const episode of episodes) {
        await page.keyboard.press("0");
        const { x, y } = await spot(page, (episode.start + episode.end) / 2 / summary.wall_time, part);
        const low = part === ".lengths" ? y + 20 : y; // where the bars of all episodes reach
        await (device === "touch" ? page.touchscreen.tap(x, low) : page.mouse.click(x, low));
        assert.equal(await page.evaluate(() => location.hash.split("&")[0]), `#episode-${episode.first_frame}`);
        for (const shown of ["a.band[aria-current]", ".times", "#chosen", "#account p"]) await assertInView(page, shown);
      }
    }
  });
}

test("the wheel scrolls; with Ctrl it zooms, as a drag does, and a drag with Shift pans", async (t) => {
  const page = await open(t, session, laptop);
  const total = 1798.1;
  const hitch = await spot(page, 603.2 / total);
  await page.mouse.move(hitch.x + 2, hitch.y);
  await reads(page, /^Frame 36002 at 10:03\.000 took 400\.00 ms: 4 steps run, 2 dropped, 333\.33 ms lost$/);
  await page.keyboard.down("Control");
  const zoomed = await viewAfter(page, () => page.mouse.wheel(0, -1200));
  await page.keyboard.up("Control");
  near(zoomed.to - zoomed.from, total / 4096, 0.01);

  const [start, end] = [await spot(page, 0.75), await spot(page, 0.25)];
  const drag = async () => {
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 4 });
    await page.mouse.up();
  };
  const width = zoomed.to - zoomed.from;
  await page.keyboard.down("Shift");
  const panned = await viewAfter(page, drag);
  await page.keyboard.up("Shift");
  near(panned.from - zoomed.from, width / 2, 0.002);
  const selected = await viewAfter(page, drag);
  near(selected.from, panned.from + width / 4, 0.002);
  near(selected.to, panned.to - width / 4, 0.002);

  const [url, top] = [page.url(), await page.evaluate(() => scrollY)];
  await page.mouse.wheel(0, 100);
  await page.waitForFunction((old) => scrollY > old, top);
  assert.equal(page.url(), url);
});

test("bars of 4 and 5 pixels are drawn one by one", async (t) => {
  const page = await open(t, ["simulate", "--pattern", "60fps*236"], laptop);
  assert.equal((await page.locator("#chart path.calm").getAttribute("d"))?.match(/M/g)?.length, 236);
});

test("keys, buttons and links bring their choice into view, and no button moves", async (t) => {
  const page = await open(t, session, laptop);
  const toEnd = () => page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const choices = [
    () => page.keyboard.press("n"),
    () => page.locator("#next").click(),
    () => page.keyboard.press("ArrowRight"),
    () => page.goto(`${address}#episode-36002`),
    () => page.goto(`${address}#episode-36002`),
    () => page.locator("#answer a", { hasText: "frame 74103" }).click(),
  ];
  const next = await page.locator("#next").boundingBox();
  for (const choose of choices) {
    await toEnd();
    await choose();
    await assertInView(page, ".lengths");
    await assertInView(page, "#chosen");
    assert.deepEqual(await page.locator("#next").boundingBox(), next);
  }
  await reads(page, /^Frame 74103 /);
  const later = await page.locator("#later").boundingBox();
  await page.locator("#later").click();
  await reads(page, /^Frame 74333 /);
  assert.deepEqual(await page.locator("#later").boundingBox(), later);
  await page.keyboard.press("Escape");
  await page.locator("#details").waitFor({ state: "hidden" });
});

test("a pause zooms when chosen, and the link to it can be copied", async (t) => {
  const page = await open(t, session, { ...laptop, permissions: ["clipboard-read", "clipboard-write"] });
  assert.deepEqual(await page.locator("#marks a").allInnerTexts(), ["stall, left out", "paused", "scale 0.25"]);
  assert.deepEqual(await viewAfter(page, () => page.locator("#marks a.pause").click()), { from: 108, to: 252 });
  await assertInView(page, ".lengths");
  await page.locator("#copy").click();
  await page.locator("#notice", { hasText: "copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${address}#view=108.0000-252.0000`);
  await page.keyboard.press("0");
  const { x, y } = await spot(page, 420 / 1798.1, ".strip.marks");
  assert.deepEqual(await viewAfter(page, () => page.mouse.click(x, y)), { from: 348, to: 492 });
});

test("each long frame has its own cause", async (t) => {
  const usual = ",16.7,5,6\n".repeat(30);
  fs.writeFileSync(path.join(dir, "busy.csv"), `EVENTS,FrameTime,GameThreadTime,GPUTime\n${usual},90,88,6\n${usual},60,5,57\n${usual}`);
  const page = await open(t, ["simulate", "--trace", "busy.csv"]);
  await page.locator("#worst").click();
  assert.match(await page.locator("#account").innerText(), /Cause of frame 31: The game thread was busy for 88\sms/);
  await page.locator("#frames tr", { hasText: "gpu" }).click();
  await page.locator("#account", { hasText: /Cause of frame 62: The GPU was busy for 57\sms/ }).waitFor();
  assert.doesNotMatch(await page.locator("#account").innerText(), /frame 31/);
});

test("an episode has a link, and the address keeps the view", async (t) => {
  const page = await open(t, session);
  await page.locator("#episodes a.hitch").click();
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

test("keys walk through episodes and frames", async (t) => {
  const page = await open(t, session);
  await page.keyboard.press("p");
  await reads(page, /^Frame 74103 .* took 58\.00 ms/);
  assert.equal(await page.locator("#frames tr.long").count(), 3, "the table passes over the frames between spikes");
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
  await picture(page, "compare");
  assert.deepEqual(await page.locator(".lane h3 .note").allInnerTexts(), ["ends at 1:40.3", "ends at 1:11.6"]);
  assert.equal(await page.locator(".legend").count(), 1);
  await page.locator("#episodes a.slow").click();
  await reads(page, /^\[1\] Frame 1003 .*\[2\] Frame 1001 /);
  const [first, second] = await page.locator(".times").allInnerTexts();
  assert.equal(first, second);
  await page.keyboard.press("ArrowUp");
  assert.match(await page.locator("#readout .chosen").innerText(), /^\[1\] Frame 1003 at 0:16\.700/);
  await page.goto(`${address}#frame=5000`);
  await reads(page, /^\[1\] Frame 5000 .*\[2\] trace ended at 1:11\.6$/);
});

test("on a phone, a comparison opens with its answer and figures, and shows the choice in any lane", async (t) => {
  const variants = ["aego", "unity", "aego:maxFixedSteps=6", "aego:maxFixedSteps=2", "aego:maxFixedSteps=3"];
  const page = await open(t, ["compare", "--pattern", "60fps*300 12fps*60 60fps*300 0.3s 60fps*300", ...variants], phone);
  assert.deepEqual((await page.locator("main > section").evaluateAll((all) => all.map((s) => s.id))).slice(0, 3), ["answer", "figures", "timeline"]);
  const colours = await page.locator("#answer .compared p").evaluateAll((all) => all.map((p) => getComputedStyle(p).color));
  assert.deepEqual(colours, ["rgb(27, 127, 77)", "rgb(27, 127, 77)", "rgb(207, 35, 56)", "rgb(207, 35, 56)"]);
  const lost = page.locator("#figures tbody tr").first();
  assert.match((await lost.locator("td").nth(1).textContent()) ?? "", /^0 s \(1\.217 s less\) best$/);
  const name = await lost.locator("th").boundingBox();
  assert.ok(await page.locator("#figures .scroll").evaluate((box) => (box.scrollTo(999, 0), box.scrollLeft > 0)));
  assert.deepEqual(await lost.locator("th").boundingBox(), name);
  assert.ok(await page.locator("#episodes th", { hasText: "lost" }).isVisible());
  for (const link of await page.locator("#episodes a").all()) {
    await link.tap();
    await assertInView(page, "a.band[aria-current]");
    await assertInView(page, "#chosen");
    assert.equal(await page.locator("#readout p").count(), variants.length);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("names stay text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  fs.writeFileSync(path.join(dir, `${name}.csv`), `</script>${name}\n0.5\n`);
  const page = await open(t, ["compare", "--trace", `${name}.csv`, "--unit", "s", "aego", "unity"]);
  await page.locator("#worst").click();
  assert.ok((await page.locator("main").innerText()).includes(`${name}.csv`));
  assert.equal(await page.locator("img").count(), 0);
});
