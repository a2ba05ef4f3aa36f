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

const dir = fs.mkdtempSync(path.join(os.tmpdir(), "aego-report-"));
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
 * @param {import("node:test").TestContext} t
 * @param {string[]} args
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function open(t, args, options) {
  const file = path.join(dir, "report.html");
  execFileSync("aego", ["simulate", "-o", file, ...args], { cwd: dir });
  const page = await browser.newPage({ viewport: { width: 1120, height: 1000 }, ...options });
  /** @type {string[]} */
  const noise = [];
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.message));
  page.on("request", (request) => request.url() === pathToFileURL(file).href || noise.push(request.url()));
  t.after(() => assert.deepEqual(noise, [], "no console output and no request"));
  await page.goto(pathToFileURL(file).href);
  return page;
}

/**
 * @param {import("playwright-core").Page} page
 * @param {number} share
 */
async function hover(page, share) {
  const plot = page.locator("#frame-time .plot");
  const box = await plot.boundingBox();
  assert.ok(box);
  await plot.hover({ position: { x: box.width * share, y: box.height * 0.3 } });
  return page.locator("#readout").innerText();
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
async function picture(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
}

const sample = ["--pattern", "60fps*200 45fps*80 60fps*100 0.35s 60fps*150 90ms 60fps*120", "--jitter", "3ms"];

for (const [colorScheme, ground] of /** @type {const} */ ([["light", "rgb(245, 246, 248)"], ["dark", "rgb(15, 19, 25)"]])) {
  test(`the report in ${colorScheme}`, async (t) => {
    const page = await open(t, sample, { colorScheme });
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), ground);
    assert.equal(await page.locator("#frame-time .limit").count(), 2);
    assert.deepEqual(await page.locator("#hitches h3").allInnerTexts(), ["Frame 381", "Frame 532"]);
    assert.match(await hover(page, 380.5 / 652), /^Frame 381, .*\ntook 0\.35 s\nsteps 4, dropped 2/);
    await picture(page, colorScheme);
    await page.mouse.move(0, 0);
    assert.equal(await page.locator("#readout").isVisible(), false);
  });
}

test("a phone needs no sideways scrolling", async (t) => {
  const page = await open(t, sample, { viewport: { width: 380, height: 800 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  await picture(page, "phone");
});

test("one spike in a million frames can be found", async (t) => {
  const page = await open(t, ["--pattern", "60fps*499999 0.3s 60fps*500000"]);
  assert.match(await hover(page, 0.5), /longest 0\.3 s \(frame 500,000, at 2:18:53\.3\)/);
  assert.equal(await page.locator("#verdict p").innerText(), "1 problem: hitch.");
  assert.match(await page.locator("#episodes tbody").innerText(), /^hitch\s+2:18:53\.3\s+500000\s/);
  await picture(page, "million");
});

test("names stay text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  fs.writeFileSync(path.join(dir, `${name}.csv`), `</script>${name}\n0.5\n`);
  const page = await open(t, ["--trace", `${name}.csv`, "--unit", "s"]);
  assert.equal(await page.locator("h1").innerText(), `${name}.csv`);
  assert.equal(await page.locator("img").count(), 0);
});
