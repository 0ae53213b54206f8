// What every page of the site has: its rules for the browser, its style sheet and the menu.

/** The browser may load nothing from another host. The editor has styles and icons of its own. */
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'";

const MENU = {
  "index.html": "Game",
  "exercises.html": "Exercises",
  "design.html": "Your design",
  "docs/index.html": "Manual",
};

/** @param {string} name A page's path in the site. */
export function pathToRoot(name) {
  return "../".repeat(name.split("/").length - 1);
}

/**
 * @param {string} name A page's path in the site.
 * @param {string} extra HTML for the menu's far end.
 */
export function menu(name, extra = "") {
  const links = Object.entries(MENU).map(([page, label]) => {
    const isHere = page === name || (page.startsWith("docs/") && name.startsWith("docs/"));
    const current = isHere ? ' aria-current="page"' : "";
    return `<a href="${pathToRoot(name)}${page}"${current}>${label}</a>`;
  });
  return `<nav class="menu" aria-label="Site">${links.join("")}${extra}</nav>`;
}

/**
 * Adds the site's part to a whole HTML page.
 * @param {string} name The page's path in the site.
 * @param {string} page
 * @param {string} top HTML for the start of its body.
 */
export function frame(name, page, top = menu(name)) {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const style = `<link rel="stylesheet" href="${pathToRoot(name)}site.css">`;
  return page
    .replace("<title>", () => `${policy}\n  <title>`)
    .replace("</head>", () => `  ${style}\n</head>`)
    .replace(/<body[^>]*>/, (body) => `${body}\n  ${top}`);
}
