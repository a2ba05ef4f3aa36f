// Needs the binary on the PATH as `aego`. VS Code itself is stood in for.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const Module = require("node:module");
const os = require("node:os");
const path = require("node:path");
const { after, test } = require("node:test");

const installed = execFileSync("sh", ["-c", "command -v aego"]).toString().trim();
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "aego-workspace-"));
const local = path.join(folder, "bin", "aego-tools");
fs.mkdirSync(path.dirname(local));
fs.symlinkSync(installed, local);
after(() => fs.rmSync(folder, { recursive: true }));

/**
 * @param {string} configured the setting aego.path
 * @param {object} [workspace] what differs from a trusted workspace
 */
async function activate(configured, workspace) {
  const seen = {};
  const standIns = {
    vscode: {
      workspace: {
        getConfiguration: () => ({ get: () => configured }),
        onDidChangeConfiguration: () => ({}),
        onDidGrantWorkspaceTrust: () => ({}),
        workspaceFolders: [{ uri: { fsPath: folder } }],
        isTrusted: true,
        ...workspace,
      },
      window: { showErrorMessage: async (message) => void (seen.error = message) },
    },
    "vscode-languageclient/node": {
      LanguageClient: class {
        constructor(id, name, server) {
          this.isRunning = () => true;
          this.start = async () => (seen.started = server.command);
          this.registerFeature = () => {};
        }
      },
    },
  };
  const load = Module._load;
  Module._load = (name, ...rest) => standIns[name] ?? load(name, ...rest);
  delete require.cache[require.resolve("../extension")];
  const extension = require("../extension");
  Module._load = load;
  await extension.activate({ subscriptions: [] });
  return seen;
}

/** @type {(t: import("node:test").TestContext, name: string, value: string) => void} */
function setVariable(t, name, value) {
  const old = process.env[name];
  process.env[name] = value;
  t.after(() => (process.env[name] = old));
}

test("starts the server on the PATH by its absolute path, and never the working directory's", async (t) => {
  const old = process.cwd();
  process.chdir(path.dirname(local));
  t.after(() => process.chdir(old));
  setVariable(t, "PATH", [".", "", path.dirname(installed)].join(path.delimiter));
  assert.equal((await activate("")).started, installed);
  assert.equal((await activate("aego")).started, installed);
  assert.match((await activate("aego-tools")).error, /was not found/);
});

test("a path may start at home and, only in a trusted workspace, in its folder", async (t) => {
  setVariable(t, "HOME", folder);
  assert.equal((await activate("~/bin/aego-tools", { isTrusted: false })).started, local);
  for (const configured of ["${workspaceFolder}/bin/aego-tools", "bin/aego-tools", "./bin/aego-tools"]) {
    assert.equal((await activate(configured)).started, local);
    assert.match((await activate(configured, { isTrusted: false })).error, /not trusted/);
    assert.match((await activate(configured, { workspaceFolders: undefined })).error, /no folder is open/);
  }
});

test("says when the binary is missing", async () => {
  assert.match((await activate("no-such-program")).error, /"no-such-program" was not found.*aego\.path/);
});

test("says when the binary is another program", async () => {
  const seen = await activate(process.execPath);
  assert.match(seen.error, /engine's own program/);
  assert.equal(seen.started, undefined);
});
