// Hands the user a file.

import { strToU8, zipSync } from "fflate";
import { html } from "../../page/dom.js";

/** Time for the browser to read the file. */
const KEPT_MS = 60_000;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * @param {string} name Of the zip file, without `.zip`.
 * @param {[string, string][]} files Each name and text.
 */
export function downloadZip(name, files) {
  const zip = zipSync(Object.fromEntries(files.map(([file, text]) => [file, strToU8(text)])));
  download(`${name}.zip`, new Uint8Array(zip));
}
