const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async () => structuredClone(require("../syntaxes/aego.tmLanguage.json")),
});

async function scopes(text) {
  const grammar = await registry.loadGrammar("source.aego");
  const found = {};
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    for (const token of result.tokens) found[line.slice(token.startIndex, token.endIndex)] = token.scopes.at(-1).replace(/\.aego$/, "");
  }
  return found;
}

for (const [text, expected] of [
  ['event "Step" payload=int {}', { event: "entity.name.type", Step: "string.quoted.double", payload: "variable.other.property", int: "variable.other.enummember" }],
  ["bus.ui.volume = -.5 on=true t=trueish", { "bus.ui.volume": "variable.other.property", "-.5": "constant.numeric", true: "constant.language", trueish: "variable.other.enummember" }],
  ['x=asset("a\\n\\d") y=1e3', { asset: "support.function", "\\n": "constant.character.escape", "\\": "invalid.illegal.escape", "1e3": "constant.numeric" }],
  ["x=[A,\n  #aabbccdd, #abc, { k=1 }, B]\nwindow {}", { A: "variable.other.enummember", B: "variable.other.enummember", "#aabbccdd": "constant.other.color", "#abc": "invalid.illegal", window: "entity.name.type" }],
  ['x="open\ny=1 // no comments', { y: "variable.other.property", "// no comments": "invalid.illegal" }],
]) {
  test(`the grammar on ${JSON.stringify(text)}`, async () => {
    const found = await scopes(text);
    for (const [word, scope] of Object.entries(expected)) assert.equal(found[word], scope, word);
  });
}
