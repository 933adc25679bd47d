// The text protocol over a WebSocket that reopens itself.
//
// The server answers commands in order, so a PING behind each one marks the end of its answer.
// A PONG that never comes is also how a silently dead network shows.

const PATIENCE_MS = 6000;
const SLOW_PATIENCE_MS = 20000;
const HASHES_A_PASSWORD = /^(LOGIN|REGISTER) /;
const RETRY_MS = [250, 500, 1000, 2000, 3000];

/** An ERR from the server, or a reason of the page's own, such as "offline". */
export class Refusal extends Error {
  constructor(code) {
    super(code);
    this.code = code;
  }
}

const listeners = new Map();
let socket = null;
let ready = null;
let unanswered = [];
let failures = 0;
let restore, watchdog, retry;

/** Listens for lines by keyword, or for "ready" and "lost". */
export function on(handlers) {
  for (const [name, handle] of Object.entries(handlers)) listeners.set(name, [...(listeners.get(name) ?? []), handle]);
}

function emit(name, ...details) {
  for (const handle of listeners.get(name) ?? []) handle(...details);
}

/** `restorePlace` runs on each new socket before any other command, with a way to ask that skips that wait. */
export function connect(restorePlace) {
  restore = restorePlace;
  probe();
}

/** Resolves to the lines that came up to the end of the answer. */
export async function ask(command) {
  await open();
  return askNow(command);
}

/** Opens the connection, or tests the open one. A failure shows as "lost". */
export function probe() {
  if (!socket) open();
  else if (!unanswered.length) exchange([], PATIENCE_MS).catch(() => {});
}

/** Starts afresh, as a new guest. */
export function reopen() {
  close();
  open();
}

function askNow(command) {
  return exchange([command], HASHES_A_PASSWORD.test(command) ? SLOW_PATIENCE_MS : PATIENCE_MS);
}

function exchange(commands, patience) {
  if (!socket) return Promise.reject(new Refusal("offline"));
  const send = () => [...commands, "PING"].forEach((command) => socket.send(command));
  if (socket.readyState === WebSocket.CONNECTING) socket.onopen = send;
  else if (socket.readyState === WebSocket.OPEN) send();
  return new Promise((resolve, reject) => {
    if (unanswered.push({ lines: [], patience, resolve, reject }) === 1) resetWatchdog();
  });
}

function resetWatchdog() {
  clearTimeout(watchdog);
  if (unanswered.length) watchdog = setTimeout(lose, unanswered[0].patience);
}

function open() {
  if (socket) return ready;
  clearTimeout(retry);
  const opened = (socket = new WebSocket(new URL("play", location.href).href.replace(/^http/, "ws")));
  socket.onmessage = ({ data }) => data.split("\r\n").forEach(receive);
  socket.onclose = () => lose();
  const patience = failures > 1 ? 2 * PATIENCE_MS : PATIENCE_MS; // The network may be slow rather than dead.
  ready = exchange(["SET board line", "SET stay on"], patience).then(() => restore(askNow));
  ready.then(
    () => {
      failures = 0;
      emit("ready");
    },
    () => socket === opened && lose(),
  );
  return ready;
}

function receive(text) {
  const [, head, prose = ""] = text.match(/^(\S.*?)(?: - (.*))?$/s) ?? [];
  if (!head) return;
  const [keyword, ...fields] = head.split(" ");
  if (keyword === "BYE" || (keyword === "BUSY" && fields[0] === "full")) return lose(fields[0]);
  if (keyword === "PONG") settle(unanswered.shift());
  else unanswered[0]?.lines.push({ keyword, fields, prose });
  resetWatchdog();
  emit(keyword, fields, prose);
}

function settle({ lines, resolve, reject }) {
  const error = lines.find((line) => line.keyword === "ERR");
  if (error) reject(new Refusal(error.fields[0]));
  else resolve(lines);
}

function close() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  for (const { reject } of unanswered) reject(new Refusal("offline"));
  unanswered = [];
  resetWatchdog();
}

/** `farewell` is the server's reason, if it gave one. */
function lose(farewell) {
  close();
  emit("lost", farewell);
  if (["idle", "kicked", "banned"].includes(farewell)) return; // The next command reopens it.
  // The random part keeps a restarted server from meeting all its browsers in one instant.
  retry = setTimeout(open, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] * (0.75 + Math.random() / 2));
}
