const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findBinary } = require("./binary");

/** @type {LanguageClient | undefined} */
let client;
let restarts = Promise.resolve(); // one at a time

/** @param {vscode.FileSystemWatcher} watcher */
async function start(watcher) {
  await stop();
  try {
    const command = await findBinary(vscode.workspace.getConfiguration("aego").get("path"));
    client = new LanguageClient(
      "aego",
      "Aego",
      { command, args: ["lsp", "--stdio"] },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "aego" })),
        synchronize: { fileEvents: watcher },
      },
    );
    await client.start();
  } catch (error) {
    vscode.window.showErrorMessage(/** @type {Error} */ (error).message, "Open settings").then((chosen) => {
      if (chosen) vscode.commands.executeCommand("workbench.action.openSettings", "aego.path");
    });
  }
}

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.stop().catch(() => {}); // it is being replaced either way
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{aescene,meta,png}");
  const restart = () => (restarts = restarts.then(() => start(watcher)));
  context.subscriptions.push(
    watcher,
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("aego.path") && restart()),
  );
  return restart();
}

module.exports = { activate, deactivate: stop };
