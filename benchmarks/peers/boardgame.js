// Tic-tac-toe on boardgame.io, with its default store in memory. Its one argument is the port.
import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Server } from "boardgame.io/dist/cjs/server.js";
import { emptyBoard, isFree, result } from "./rules.js";

const game = {
  name: "tictactoe",
  setup: () => ({ cells: emptyBoard() }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    move({ G, playerID }, cell) {
      if (!isFree(G.cells, cell)) return INVALID_MOVE;
      G.cells[cell] = Number(playerID) + 1;
    },
  },
  endIf: ({ G }) => result(G.cells) || undefined,
};

// It has no option for the interface, but hands `port` to Node's listen() as it is.
await Server({ games: [game], origins: [] }).run({ port: { port: Number(process.argv[2]), host: "127.0.0.1" } });
