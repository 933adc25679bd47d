// Tic-tac-toe on Colyseus, with state sync and a move timer. Its one argument is the port.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { emptyBoard, isFree, result } from "./rules.js";

const State = schema({ cells: t.array("uint8"), turn: t.uint8(), result: t.string() }, "State");

class TicTacToe extends Room {
  maxClients = 2;
  agreed = new Set();

  onCreate() {
    this.state = new State();
    // Each change is sent at once, as the other servers do. By default it would wait for a 50 ms tick.
    this.patchRate = null;
    this.onMessage("move", (client, cell) => this.move(client, cell));
    this.onMessage("again", (client) => {
      if (this.state.result && this.agreed.add(client).size === 2) this.begin();
    });
  }

  begin() {
    emptyBoard().forEach((empty, cell) => (this.state.cells[cell] = empty));
    this.state.turn = 0;
    this.state.result = "";
    this.agreed.clear();
    this.timer = setTimeout(() => this.end("timeout"), 60_000);
    this.broadcastPatch();
  }

  onJoin() {
    if (this.clients.length === 1) this.begin();
  }

  move(client, cell) {
    const { state } = this;
    if (state.result || client !== this.clients[state.turn] || !isFree(state.cells, cell)) return;
    state.cells[cell] = state.turn + 1;
    state.turn = 1 - state.turn;
    // Reading a plain array is much cheaper than reading through the schema's proxy.
    const outcome = result(state.cells.toArray());
    if (outcome) return this.end(outcome);
    this.timer.refresh();
    this.broadcastPatch();
  }

  end(outcome) {
    clearTimeout(this.timer);
    this.state.result = outcome;
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("tictactoe", TicTacToe);
await server.listen(Number(process.argv[2]), "127.0.0.1");
