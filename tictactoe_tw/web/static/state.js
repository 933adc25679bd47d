// What the page knows. Whoever changes it calls changed(), and the views draw themselves from it.

export const state = {
  /** What is wrong with the connection: null, "lost" or "full". */
  trouble: null,
  /** The name of the account that is logged in. */
  account: null,
  /** "lobby", "returning", "waiting", "playing", "rematch" or "watching". */
  activity: "lobby",
  waiting: null,
  game: null,
};

const renderers = [];
let isDue = false;

export function onChange(render) {
  renderers.push(render);
}

/** One message often holds several lines, so drawing waits until all of them are in. */
export function changed() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const render of renderers) render();
  });
}
