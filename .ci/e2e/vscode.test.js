// Runs the packaged extension in a real VS Code: code-server, driven through Chromium.
// Needs aego and chromium on the PATH, VSIX set to the package, and CODE_SERVER to that program.
// With SCREENSHOTS set to a folder, it leaves a picture of each test there.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { randomUUID } = require("node:crypto");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { createInterface } = require("node:readline");
const { after, afterEach, before, test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { chromium } = require("playwright-core");

const patience = 60_000; // milliseconds; VS Code starts slowly on a busy machine
const home = fs.mkdtempSync(path.join(os.tmpdir(), "aego-vscode-"));
const game = path.join(home, "my game");
/** @type {Record<string, string>} what each file holds on disk */
const files = {
  "project.aego": `project version=1 {
  module="game"
  physics { layers=[Default, Ground] }
  input version=2 {
    stack=[Playing]
    action { name=Jump bind=["Key.Space"] }
    context { name=Playing actions=[Jump] }
  }
}
`,
  "scripts/player.aes": 'import "aego/input"\ninput.Pressed("Jump")\n',
  "scripts/menu.aes": 'import "aego/input"\ninput.Held("Jump") // "Jump"\n',
  "scripts/feet.aes": 'import "aego/physics"\nphysics.Layer("Ground")\n',
  "scripts/wrong.aes": 'import "aego/physics"\n/* Луна😀 */ physics.Layer("Defalt")\n',
  "typo.scenario.aego": 'scenario {\n  pattern: "60fps*9"\n}\n',
};
// Nothing may come between the keys and the editor, or reach for the network.
const settings = {
  "workbench.startupEditor": "none",
  "files.autoSave": "off",
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "telemetry.telemetryLevel": "off",
};

/** @type {import("node:child_process").ChildProcess | undefined} */
let server;
/** @type {import("playwright-core").Browser | undefined} */
let browser;
/** @type {import("playwright-core").Page} */
let page;

/** @type {(file: string, text: string) => void} */
function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/**
 * Installs the extension in a VS Code of its own, and returns that one's address.
 * @type {(password: string) => Promise<string>}
 */
async function startServer(password) {
  const { CODE_SERVER: program, VSIX: vsix } = process.env;
  assert.ok(program && vsix, "set CODE_SERVER and VSIX");
  const data = path.join(home, "data");
  write(path.join(data, "User", "settings.json"), JSON.stringify(settings));
  write(path.join(home, ".profile"), `PATH='${process.env.PATH}'`); // VS Code asks a login shell for it
  const folders = ["--user-data-dir", data, "--extensions-dir", path.join(home, "extensions")];
  const env = {
    HOME: home,
    SHELL: "/bin/bash",
    PATH: `${path.dirname(program)}${path.delimiter}${process.env.PATH}`, // it has a Node.js of its own
    PASSWORD: password,
    EXTENSIONS_GALLERY: "{}",
  };
  execFileSync(program, [...folders, "--install-extension", vsix], { env, stdio: "pipe" });
  const flags = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"];
  server = spawn(program, [...folders, "--bind-addr", "127.0.0.1:0", ...flags], {
    env,
    detached: true, // so that its children can be ended with it
    stdio: ["ignore", "pipe", "ignore"],
  });
  assert.ok(server.stdout);
  for await (const line of createInterface({ input: server.stdout, signal: AbortSignal.timeout(patience) })) {
    const address = line.match(/listening on (http:\/\/127\.0\.0\.1:\d+)/)?.[1];
    if (address) return address;
  }
  throw new Error("code-server did not start");
}

before(async () => {
  for (const [name, text] of Object.entries(files)) write(path.join(game, name), text);
  const password = randomUUID();
  const address = await startServer(password);
  server?.stdout?.resume();
  browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(patience);
  await page.request.post(`${address}/login`, { form: { password } });
  await page.goto(`${address}/?folder=${encodeURIComponent(game)}`);
});

afterEach(async (t) => {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${t.name}.png`) });
});

after(async () => {
  await browser?.close();
  if (server?.pid && server.exitCode === null) {
    process.kill(-server.pid, "SIGKILL");
    await once(server, "exit");
  }
  fs.rmSync(home, { recursive: true, maxRetries: 5 });
});

/**
 * Repeats a step until it succeeds. The extension starts in the background, and gives no sign of it.
 * @type {(step: () => Promise<unknown>) => Promise<void>}
 */
async function eventually(step) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      await step();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(250);
    }
  }
}

const brief = { timeout: 4000 };

/** @type {(text: string) => import("playwright-core").Locator} */
const lineWith = (text) => page.locator(".editor-instance .view-line", { hasText: text }).first();

/**
 * Opens a file by the explorer, and puts the cursor on a word, counting back from its line's end.
 * @type {(name: string, line: string, fromEnd: number) => Promise<void>}
 */
async function visit(name, line, fromEnd) {
  await page.locator(".explorer-item", { hasText: name }).dblclick();
  await page.locator(".tab.active", { hasText: name }).waitFor();
  await lineWith(line).click({ position: { x: 2, y: 8 } });
  await page.keyboard.press("End");
  for (let i = 0; i < fromEnd; i++) await page.keyboard.press("ArrowLeft");
}

/** @type {(old: string, name: string) => Promise<void>} */
async function rename(old, name) {
  const box = page.locator(".rename-box input");
  await page.keyboard.press("F2");
  await box.waitFor();
  assert.equal(await box.inputValue(), old);
  await box.fill(name);
  await page.keyboard.press("Enter");
  // VS Code saves what a rename of several files changes.
  const outsideComments = new RegExp(`(?<!// ")${old}`, "g");
  for (const [file, text] of Object.entries(files)) {
    files[file] = text.replace(outsideComments, name);
    await eventually(async () => assert.equal(fs.readFileSync(path.join(game, file), "utf8"), files[file]));
  }
}

/**
 * Takes the first quick fix at the cursor, and waits for the squiggle to give way to the text.
 * @type {(severity: "error" | "warning", mended: string) => Promise<void>}
 */
async function mend(severity, mended) {
  const squiggle = page.locator(`.editor-instance .squiggly-${severity}`);
  await squiggle.waitFor();
  await page.keyboard.press("Control+Period");
  await page.locator(".action-widget .monaco-list-row.action.focused").waitFor();
  await page.keyboard.press("Enter");
  await lineWith(mended).waitFor();
  await squiggle.waitFor({ state: "detached" });
}

test("finds references from a script, with no project file open", async () => {
  await page.locator(".explorer-item", { hasText: "scripts" }).click();
  await visit("player.aes", "input.Pressed", 3);
  await eventually(async () => {
    await page.keyboard.press("Shift+F12");
    await page.locator(".peekview-title", { hasText: "References (4)" }).waitFor(brief);
  });
});

test("shows a script's mistake in the script", async () => {
  await page.locator(".peekview-actions .codicon-close").click();
  await visit("wrong.aes", "physics.Layer", 3);
  await page.locator(".editor-instance .squiggly-warning").waitFor();
  await page.keyboard.press("F8");
  await page.locator(".marker-widget", { hasText: /Defalt.*project\.aego/s }).waitFor();
});

test("mends it, and follows the script that is not saved", async () => {
  await page.keyboard.press("Escape");
  await mend("warning", '"Default"');
});

test("renames from a script", async () => {
  await visit("player.aes", "input.Pressed", 3);
  await rename("Jump", "Leap");
});

test("renames a layer from the project file", async () => {
  await visit("project.aego", "layers=", 4);
  await rename("Ground", "Floor");
});

test("shows a mistake, and mends it", async () => {
  await visit("typo.scenario.aego", "pattern", 11);
  await mend("error", "pattern=");
});
