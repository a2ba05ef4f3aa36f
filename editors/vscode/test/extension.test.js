// Needs the binary on the PATH as `aego`. VS Code itself is stood in for.
const assert = require("node:assert/strict");
const Module = require("node:module");
const { test } = require("node:test");

async function activate(path) {
  const seen = {};
  const standIns = {
    vscode: {
      workspace: { getConfiguration: () => ({ get: () => path }), createFileSystemWatcher: () => ({}), onDidChangeConfiguration: () => ({}) },
      window: { showErrorMessage: async (message) => void (seen.error = message) },
    },
    "vscode-languageclient/node": {
      LanguageClient: class {
        constructor(id, name, server) {
          this.start = async () => (seen.started = [server.command, ...server.args].join(" "));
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

test("starts the server that is on the PATH", async () => {
  assert.match((await activate("")).started, /^aego(-tools)? lsp --stdio$/);
});

test("says when the binary is missing", async () => {
  assert.match((await activate("no-such-program")).error, /"no-such-program" was not found.*aego\.path/);
});

test("says when the binary is another program", async () => {
  const seen = await activate(process.execPath);
  assert.match(seen.error, /engine's own program/);
  assert.equal(seen.started, undefined);
});
