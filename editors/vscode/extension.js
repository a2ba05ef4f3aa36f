const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findBinary } = require("./binary");

/** @type {LanguageClient | undefined} */
let client;
let restarts = Promise.resolve(); // one at a time

/**
 * Shows the server a script that is open, or says that it no longer is. Scripts are not in the
 * document selector, since that would make this extension their formatter too.
 * @param {vscode.TextDocument} open
 */
async function share(open) {
  if (!open.uri.path.endsWith(".aes") || !client?.isRunning()) return;
  const uri = open.uri.toString();
  if (open.isClosed) return client.sendNotification("textDocument/didClose", { textDocument: { uri } });
  // Opening it again gives the server its whole text anew.
  const textDocument = { uri, languageId: open.languageId, version: open.version, text: open.getText() };
  return client.sendNotification("textDocument/didOpen", { textDocument });
}

async function start() {
  await stop();
  try {
    const command = await findBinary(vscode.workspace.getConfiguration("aego").get("path"), {
      folder: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath,
      isTrusted: vscode.workspace.isTrusted,
    });
    client = new LanguageClient(
      "aego",
      "Aego",
      { command, args: ["lsp", "--stdio"] },
      { documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "aego" })) },
    );
    await client.start();
    await Promise.all(vscode.workspace.textDocuments.filter((open) => open.isDirty).map(share));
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
  const restart = () => (restarts = restarts.then(start));
  context.subscriptions.push(
    vscode.workspace.onDidChangeTextDocument((change) => share(change.document)),
    vscode.workspace.onDidCloseTextDocument(share),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("aego.path") && restart()),
  );
  return restart();
}

module.exports = { activate, deactivate: stop };
