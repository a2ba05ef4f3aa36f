// Needs the binary on the PATH as `aego`. JavaScript's strings are UTF-16, as the positions are.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { test } = require("node:test");
const lsp = require("vscode-languageserver-protocol/node");

test("a client fixes, completes, hovers and formats in UTF-16", { timeout: 60_000 }, async (t) => {
  const server = spawn("aego", ["lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => server.kill());
  const connection = lsp.createProtocolConnection(new lsp.StreamMessageReader(server.stdout), new lsp.StreamMessageWriter(server.stdin));
  let published;
  connection.onNotification(lsp.PublishDiagnosticsNotification.type, (params) => published(params));
  connection.listen();

  const uri = "file:///c%3A/My%20Game/project.aego";
  const textDocument = { uri };
  let text = 'project version=1 {\r\n  module="game"\r\n  name="Луна😀" engine { fixedHz: 120 }\r\n}\r\n';
  let version = 1;
  const offsetOf = (p) => text.split("\r\n").slice(0, p.line).reduce((sum, line) => sum + line.length + 2, p.character);
  const positionOf = (word) => {
    const before = text.slice(0, text.indexOf(word)).split("\r\n");
    return { line: before.length - 1, character: before.at(-1).length };
  };
  const sync = (type, params) =>
    new Promise((resolve) => {
      published = resolve;
      connection.sendNotification(type, params);
    });
  const apply = ({ range, newText }) => {
    text = text.slice(0, offsetOf(range.start)) + newText + text.slice(offsetOf(range.end));
    return sync(lsp.DidChangeTextDocumentNotification.type, { textDocument: { uri, version: ++version }, contentChanges: [{ range, text: newText }] });
  };

  const offered = { textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } } } };
  const { capabilities } = await connection.sendRequest(lsp.InitializeRequest.type, { processId: null, rootUri: null, capabilities: offered });
  assert.equal(capabilities.positionEncoding, "utf-16");
  await connection.sendNotification(lsp.InitializedNotification.type, {});

  const opened = await sync(lsp.DidOpenTextDocumentNotification.type, { textDocument: { uri, version, languageId: "aego", text } });
  assert.equal(opened.uri, uri);
  assert.deepEqual(opened.diagnostics.map((d) => [d.code, d.range.start]), [["colon-for-equals", positionOf(":")]]);

  const { range } = opened.diagnostics[0];
  const [fix] = await connection.sendRequest(lsp.CodeActionRequest.type, { textDocument, range, context: { diagnostics: opened.diagnostics } });
  assert.deepEqual((await apply(fix.edit.changes[uri][0])).diagnostics, []);

  const gap = positionOf("fixedHz");
  await apply({ range: { start: gap, end: gap }, newText: "maxFi " });
  const items = await connection.sendRequest(lsp.CompletionRequest.type, { textDocument, position: positionOf(" fixedHz") });
  assert.deepEqual((await apply(items.find((item) => item.label === "maxFixedSteps").textEdit)).diagnostics, []);

  const hover = await connection.sendRequest(lsp.HoverRequest.type, { textDocument, position: positionOf("engine") });
  assert.match(hover.contents.value, /8\.33 ms/);

  const [layout] = await connection.sendRequest(lsp.DocumentFormattingRequest.type, { textDocument, options: { tabSize: 2, insertSpaces: true } });
  await apply(layout);
  assert.equal(text, 'project version=1 {\r\n  module="game"\r\n  name="Луна😀"\r\n  engine {\r\n    maxFixedSteps=4\r\n    fixedHz=120\r\n  }\r\n}\r\n');

  assert.equal(await connection.sendRequest(lsp.ShutdownRequest.type), null);
  const exited = once(server, "exit");
  await connection.sendNotification(lsp.ExitNotification.type);
  assert.deepEqual(await exited, [0, null]);
});
