// For all of the repository's JavaScript; run ESLint from the repository's root.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: [".ci/e2e/**", "editors/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  // These tests hand functions to a page.
  { files: [".ci/e2e/*.test.js"], languageOptions: { globals: globals.browser } },
  { files: ["internal/render/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
