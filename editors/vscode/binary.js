const { execFile } = require("node:child_process");

/**
 * Runs `command --version`.
 * @param {string} command
 * @returns {Promise<"ours" | "missing" | "other">}
 */
function identify(command) {
  return new Promise((resolve) => {
    execFile(command, ["--version"], { timeout: 5000 }, (error, stdout) => {
      if (typeof error?.code === "string") resolve("missing"); // it did not start; a number is its exit code
      else resolve(stdout.includes("(aego-tools)") ? "ours" : "other");
    });
  });
}

/**
 * Resolves to the command that runs the language server, or rejects with a
 * message for the user. The engine's own program is called aego too, so a name
 * on the PATH proves nothing.
 * @param {string} [configured]
 */
async function findBinary(configured) {
  let other;
  for (const command of configured ? [configured] : ["aego-tools", "aego"]) {
    const kind = await identify(command);
    if (kind === "ours") return command;
    if (kind === "other") other = command;
  }
  const remedy = "Install aego-tools under that name on the PATH, or set aego.path to it.";
  if (other) throw new Error(`"${other}" is not aego-tools; it is probably the Aego engine's own program. ${remedy}`);
  throw new Error(`${configured ? `"${configured}"` : "The aego-tools binary"} was not found. ${remedy}`);
}

module.exports = { findBinary };
