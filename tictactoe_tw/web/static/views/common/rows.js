// Rows of the lists and tables.

import { element } from "../../lib/dom.js";

export function listRow(title, detail, action) {
  return element("li", {}, element("div", {}, element("b", {}, title), element("small", {}, detail)), action);
}

export const tableRow = (cells, attributes) =>
  element("tr", attributes, ...cells.map((cell) => element("td", {}, cell)));

/** A table with no rows is hidden. */
export function fillTable(table, rows) {
  table.tBodies[0].replaceChildren(...rows);
  table.hidden = !rows.length;
}

/** Without `href` the link is hidden. */
export function setLink(link, href) {
  link.hidden = !href;
  if (href) link.href = href;
  else link.removeAttribute("href");
}
