const vscode = require("vscode");
const { LanguageClient, TextDocumentSyncKind } = require("vscode-languageclient/node");
const { findBinary } = require("./binary");

/** @type {LanguageClient | undefined} */
let client;
let restarts = Promise.resolve(); // one at a time

const gameFiles = [{ scheme: "file", pattern: "**/*.{aes,aescene,aeprefab,aepreset,aeanim,aeinput}" }];

/**
 * Extends some of a client's features to the game's other files. They are not in its
 * document selector, since that would make this extension their formatter too.
 * @param {LanguageClient} extended
 * @returns {import("vscode-languageclient").StaticFeature}
 */
function gameFeatures(extended) {
  /** @type {<Options>(options: Options) => {id: string, registerOptions: Options & {documentSelector: typeof gameFiles}}} */
  const forGame = (options) => ({ id: "game", registerOptions: { ...options, documentSelector: gameFiles } });
  return {
    initialize() {
      extended.getFeature("textDocument/didOpen").register(forGame({}));
      extended.getFeature("textDocument/didChange").register(forGame({ syncKind: TextDocumentSyncKind.Incremental }));
      extended.getFeature("textDocument/didSave").register(forGame({}));
      extended.getFeature("textDocument/didClose").register(forGame({}));
      extended.getFeature("textDocument/codeAction").register(forGame({}));
      extended.getFeature("textDocument/references").register(forGame({}));
      extended.getFeature("textDocument/rename").register(forGame({ prepareProvider: true }));
    },
    fillClientCapabilities() {},
    getState: () => ({ kind: "static" }),
    clear() {},
  };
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
    client.registerFeature(gameFeatures(client));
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
