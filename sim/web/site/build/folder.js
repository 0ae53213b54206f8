// The site's folder. Only a new or empty folder, or an earlier site, is written into.
// Run as a program, it checks the folder that is named, before anything slow is done.

import { existsSync, mkdirSync, readFileSync, readdirSync, realpathSync } from "node:fs";
import { rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** Lists the site's files, so that a later build removes those and no others. */
const LIST = "written-by-tictactoe.txt";

/** @param {string} folder */
function check(folder) {
  if (!existsSync(folder) || existsSync(path.join(folder, LIST))) return;
  if (statSync(folder).isDirectory() && readdirSync(folder).length === 0) return;
  console.error(`error: ${folder} holds no earlier site, so it is left alone; give a new folder`);
  process.exit(1);
}

/**
 * @param {string} folder
 * @param {Map<string, string | Uint8Array>} files
 */
export function writeSite(folder, files) {
  check(folder);
  const list = path.join(folder, LIST);
  const earlier = existsSync(list) ? readFileSync(list, "utf8").split("\n") : [];
  for (const name of earlier.filter((it) => it && !it.includes(".."))) {
    rmSync(path.join(folder, name), { force: true });
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(list, `${[...files.keys()].sort().join("\n")}\n`);
  for (const [name, content] of files) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) check(process.argv[2]);
