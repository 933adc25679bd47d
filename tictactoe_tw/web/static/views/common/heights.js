// Tells the style sheets the height of each text that wraps beside a board, so that the board can give up that room.

import { byId } from "../../lib/dom.js";

function publishHeight(node, property, scope) {
  new ResizeObserver(() => scope.style.setProperty(property, `${node.offsetHeight}px`)).observe(node);
}

for (const heading of document.querySelectorAll(".heading"))
  publishHeight(heading, "--heading-height", heading.parentElement);
publishHeight(byId("game-banner"), "--reminder-height", document.body);
