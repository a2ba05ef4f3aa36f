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

/**
 * Asks the server about the name at a place in a script. Anywhere else it answers null,
 * so VS Code goes on to another extension.
 * @template Answer
 * @param {string} method
 * @param {vscode.TextDocument} script
 * @param {vscode.Position} position
 * @param {{context: vscode.ReferenceContext} | {newName: string}} [more] the method's other parameters
 * @returns {Promise<Answer | null>}
 */
async function askAt(method, script, { line, character }, more) {
  const running = client;
  if (!running?.isRunning()) return null;
  await share(script);
  const textDocument = { uri: script.uri.toString() };
  return running.sendRequest(`textDocument/${method}`, { textDocument, position: { line, character }, ...more });
}

/** @type {vscode.ReferenceProvider & vscode.RenameProvider} */
const namesInScripts = {
  async provideReferences(script, position, context) {
    /** @type {import("vscode-languageclient").Location[] | null} */
    const found = await askAt("references", script, position, { context });
    return client?.protocol2CodeConverter.asReferences(found);
  },
  async prepareRename(script, position) {
    /** @type {{range: import("vscode-languageclient").Range} | null} */
    const target = await askAt("prepareRename", script, position);
    return client?.protocol2CodeConverter.asRange(target?.range);
  },
  async provideRenameEdits(script, position, newName) {
    /** @type {import("vscode-languageclient").WorkspaceEdit | null} */
    const edit = await askAt("rename", script, position, { newName });
    return client?.protocol2CodeConverter.asWorkspaceEdit(edit);
  },
};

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
  const scripts = { scheme: "file", pattern: "**/scripts/**/*.aes" };
  context.subscriptions.push(
    vscode.languages.registerReferenceProvider(scripts, namesInScripts),
    vscode.languages.registerRenameProvider(scripts, namesInScripts),
    vscode.workspace.onDidChangeTextDocument((change) => share(change.document)),
    vscode.workspace.onDidCloseTextDocument(share),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("aego.path") && restart()),
  );
  return restart();
}

module.exports = { activate, deactivate: stop };
