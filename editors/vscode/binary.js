const { execFile } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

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
 * Returns the files that a program's path may stand for. On Windows its extension may be left out.
 * @param {string} file
 */
const withExtensions = (file) => (process.platform === "win32" && !/\.exe$/i.test(file) ? [`${file}.exe`] : [file]);

/**
 * Returns where a bare name is on the PATH. Windows would look in the working directory first, as
 * would a relative entry of the PATH, and that is the workspace: so only absolute entries count.
 * @param {string} name
 */
function onPath(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter).map((entry) => entry.replace(/^"(.*)"$/, "$1"));
  return folders.filter((folder) => path.isAbsolute(folder)).flatMap((folder) => withExtensions(path.join(folder, name)));
}

/** @typedef {{folder: string | undefined, isTrusted: boolean}} Workspace */

/**
 * Returns the absolute paths that the setting aego.path may stand for.
 * @param {string} configured
 * @param {Workspace} workspace
 */
function locate(configured, workspace) {
  const variable = "${workspaceFolder}";
  const expanded = configured.replace(/^~(?=$|[\\/])/, () => os.homedir());
  const hasVariable = expanded.includes(variable);
  if (!hasVariable && path.isAbsolute(expanded)) return withExtensions(expanded);
  if (!hasVariable && !/[\\/]/.test(expanded)) return onPath(expanded);
  const { folder } = workspace;
  if (!folder) throw new Error(`aego.path is "${configured}", but no folder is open. Open the game's folder, or give an absolute path.`);
  if (!workspace.isTrusted) {
    throw new Error(`aego.path is "${configured}", in a workspace that is not trusted. Trust the workspace, or give an absolute path.`);
  }
  return withExtensions(path.resolve(folder, expanded.replaceAll(variable, () => folder)));
}

/**
 * Resolves to the absolute path of the language server, or rejects with a message for the
 * user. The engine's own program is called aego too, so a name on the PATH proves nothing.
 * @param {string | undefined} configured
 * @param {Workspace} workspace
 */
async function findBinary(configured, workspace) {
  const candidates = configured ? locate(configured, workspace) : ["aego-tools", "aego"].flatMap(onPath);
  let other;
  for (const command of candidates.filter((file) => fs.existsSync(file))) {
    const kind = await identify(command);
    if (kind === "ours") return command;
    if (kind === "other") other ??= command;
  }
  const remedy = "Install aego-tools under that name on the PATH, or set aego.path to it.";
  if (other) throw new Error(`"${other}" is not aego-tools; it is probably the Aego engine's own program. ${remedy}`);
  throw new Error(`${configured ? `"${configured}"` : "The aego-tools binary"} was not found. ${remedy}`);
}

module.exports = { findBinary };
