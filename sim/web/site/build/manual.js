// Turns docs/ into the site's manual. The exercises show its lessons.

import { existsSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { frame, pathToRoot } from "./frame.js";

/**
 * @param {string} docs
 * @param {string} name A page's path under `docs`.
 * @param {string} markdown
 */
function toHtml(docs, name, markdown) {
  /** @type {import("marked").RendererObject} */
  const renderer = {
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      if (/^([a-z]+:|#)/.test(href)) return false;
      const target = path.posix.join(path.posix.dirname(name), href.replace(/#.*/, ""));
      // The source code holds answers to the exercises, so the site does not have it.
      if (target.startsWith("..") || !/\.(md|svg|png)$/.test(target)) return text;
      if (!existsSync(path.join(docs, target))) {
        console.warn(`warning: docs/${name} links to ${href}, which does not exist`);
      }
      return `<a href="${href.replace(/\.md(?=#|$)/, ".html")}">${text}</a>`;
    },
  };
  return new Marked(gfmHeadingId(), { renderer }).parse(markdown, { async: false });
}

/**
 * @param {string} name The page's path in the site.
 * @param {string} article
 */
function page(name, article) {
  const root = pathToRoot(name);
  const html = `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${titleOf(article)}</title>
  <link rel="icon" href="${root}icon.svg">
  <link rel="stylesheet" href="${root}base.css">
</head>
<body>
  <main class="sheet"><article class="prose">${article}</article></main>
</body>
</html>
`;
  return frame(name, html);
}

/** @param {string} article */
function titleOf(article) {
  return article.match(/<h1[^>]*>(.*?)<\/h1>/)?.[1].replace(/<[^>]*>/g, "") ?? "Manual";
}

/**
 * @param {string} docs The folder.
 * @param {string[]} lessons In their reading order, without `.md`.
 * @returns {{files: Map<string, string | Uint8Array>, titles: Map<string, string>}}
 */
export function buildManual(docs, lessons) {
  const [files, titles] = [new Map(), new Map()];
  for (const found of readdirSync(docs, { recursive: true, encoding: "utf8" }).sort()) {
    const [name, source] = [found.replaceAll(path.sep, "/"), path.join(docs, found)];
    if (/\.(svg|png)$/.test(name)) files.set(`docs/${name}`, readFileSync(source));
    if (!name.endsWith(".md")) continue;
    const article = toHtml(docs, name, readFileSync(source, "utf8"));
    const stem = name.slice(0, -".md".length);
    files.set(`docs/${stem}.html`, page(`docs/${stem}.html`, article));
    titles.set(stem, titleOf(article));
  }
  const list = (/** @type {string[]} */ stems) =>
    `<ul>${stems.map((it) => `<li><a href="${it}.html">${titles.get(it)}</a></li>`).join("")}</ul>`;
  const others = [...titles.keys()].filter((stem) => !lessons.includes(stem));
  const index = `<h1>The manual</h1>
    <p>Some pages give commands. Those need the <code>tictactoe</code> program on your computer.</p>
    <h2>Lessons</h2>${list(lessons)}<h2>Other pages</h2>${list(others)}`;
  files.set("docs/index.html", page("docs/index.html", index));
  return { files, titles };
}
