const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findBinary } = require("./binary");

/** @type {LanguageClient | undefined} */
let client;
let restarts = Promise.resolve(); // one at a time

/**
 * Lets the server see the scripts that are not saved, for the length of one request. They are not
 * in the document selector, since that would make this extension their formatter too.
 * @template Result
 * @param {() => vscode.ProviderResult<Result>} request
 */
async function withUnsavedScripts(request) {
  const running = client;
  const scripts = vscode.workspace.textDocuments.filter((open) => open.isDirty && open.uri.path.endsWith(".aes"));
  for (const script of scripts) {
    const textDocument = { uri: script.uri.toString(), languageId: script.languageId, version: script.version, text: script.getText() };
    await running?.sendNotification("textDocument/didOpen", { textDocument });
  }
  try {
    return await request();
  } finally {
    for (const script of scripts) await running?.sendNotification("textDocument/didClose", { textDocument: { uri: script.uri.toString() } });
  }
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
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "aego" })),
        middleware: {
          provideReferences: (document, at, context, token, next) => withUnsavedScripts(() => next(document, at, context, token)),
          provideRenameEdits: (document, at, name, token, next) => withUnsavedScripts(() => next(document, at, name, token)),
        },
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
  const restart = () => (restarts = restarts.then(start));
  context.subscriptions.push(
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("aego.path") && restart()),
  );
  return restart();
}

module.exports = { activate, deactivate: stop };
