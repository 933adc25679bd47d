// Rows of the lists and tables.

import { element } from "./dom.js";

export function listRow(title, detail, action) {
  return element("li", {}, element("div", {}, element("b", {}, title), element("small", {}, detail)), action);
}

/** A table with no rows is hidden. */
export function fillTable(table, rows) {
  const buildRow = (cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  table.tBodies[0].replaceChildren(...rows.map(buildRow));
  table.hidden = !rows.length;
}
