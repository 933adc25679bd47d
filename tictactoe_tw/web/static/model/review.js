// A finished game's review. The server makes it once, and may take a while.

import { fetchJson } from "../session/connection.js";

const ATTEMPTS = 12;
const RETRY_MS = 3000;

/** Its notes, or null if `isWanted` has turned false. It goes on being made whenever a request is given up. */
export async function fetchReview(id, isWanted) {
  for (let attempt = 1; isWanted(); attempt += 1) {
    try {
      return await fetchJson(`page/review/${encodeURIComponent(id)}`);
    } catch (refusal) {
      if (attempt === ATTEMPTS) throw refusal;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  return null;
}

/** The moves of a round with a note's forced win played out, and how many of them were really played. */
export function withForcedWin(moves, note) {
  const played = note.kind === "missed" ? note.move - 1 : note.move;
  return { moves: [...moves.slice(0, played), ...note.line], played };
}
