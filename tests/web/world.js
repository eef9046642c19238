// A real server, and a network to it that the test controls. The clients' time is the test's own, so
// minutes pass in an instant. Lines move only in `settle`, which returns once all is quiet.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setImmediate as pause } from "node:timers/promises";
import { parse } from "../../client/web/model/connection.js";

const CHANGES_GAME = /^(MOVE|RESIGN|DRAW|AGAIN|UNDO|DECLINE|CLAIM|LEAVE|QUIT)\b/;

/** One connection. The test's own commands share it, and their replies are not passed on. */
export class Wire {
  up = [];
  down = [];
  isClosed = false;
  #awaited = [];

  constructor(address, on = {}) {
    this.on = on;
    this.socket = connect(address).setNoDelay();
    this.socket.on("close", () => this.close()).on("error", () => {});
    createInterface({ input: this.socket })
      .on("error", () => {})
      .on("line", (line) => {
        const reply = /^(OK|ERR) /.test(line) ? this.#awaited.shift() : undefined;
        if (!reply?.isOwn) this.down.push(line);
        reply?.resolve(parse(line));
      });
  }

  async ask(command, isOwn = true) {
    if (this.isClosed) return parse("ERR OFFLINE");
    this.socket.write(`${command}\n`);
    return new Promise((resolve) => this.#awaited.push({ resolve, isOwn }));
  }

  close() {
    this.isClosed = true;
    this.socket.destroy();
    for (const { resolve } of this.#awaited.splice(0)) resolve(parse("ERR OFFLINE"));
  }
}

export class World {
  folder = mkdtempSync(join(tmpdir(), "ttt-models-"));
  nowMs = 1;
  /** Each has `tick`, `close`, `isCut` and `isHeld`. */
  clients = new Set();
  /** Each command that changed a game, with the state that the server was in just before it. */
  deeds = [];
  /** Every command that a client has sent. */
  sent = [];
  #wires = new Set();

  async serve() {
    const flags = ["--port", "0", "--db", join(this.folder, "games.db")];
    this.server = spawn(join(process.env.TTT_BIN, "ttt-server"), flags, { stdio: "pipe" });
    this.server.stderr.resume();
    const [line] = await once(createInterface({ input: this.server.stdout }), "line");
    this.address = { host: "127.0.0.1", port: Number(/:(\d+)$/.exec(line)[1]) };
    return this;
  }

  async kill() {
    this.server.kill("SIGKILL");
    await once(this.server, "close");
  }

  async operate(...words) {
    const flags = ["--db", join(this.folder, "games.db"), ...words];
    const admin = spawn(join(process.env.TTT_BIN, "ttt-admin"), flags, { stdio: "pipe" });
    let output = "";
    admin.stdout.on("data", (chunk) => (output += chunk));
    await once(admin, "close");
    return output;
  }

  dial(client, on) {
    const wire = Object.assign(new Wire(this.address, on), { client, isNew: true });
    if (client.isCut) wire.close();
    this.#wires.add(wire);
    return {
      send: (line) => wire.up.push(line),
      close: () => (this.#wires.delete(wire), wire.close()),
    };
  }

  /** Whatever is on its way to or from that client is lost. */
  cut(client) {
    client.isCut = true;
    for (const wire of this.#wires) if (wire.client === client) (wire.close(), (wire.down = []));
  }

  /** Hands the server what the clients have sent, but lets no reply through. */
  async sendAll() {
    const open = [...this.#wires].filter((wire) => !wire.client.isHeld);
    for (const wire of open) {
      for (const command of wire.up.splice(0)) {
        this.sent.push(command);
        const before = CHANGES_GAME.test(command) ? await wire.ask("STATE") : undefined;
        const { ok } = await wire.ask(command, false);
        if (ok && before?.ok) this.deeds.push({ client: wire.client, command, ...before.fields });
      }
    }
    // A reply comes after all the events that were due on its connection.
    await Promise.all(open.map((wire) => wire.ask("PING")));
    return open;
  }

  async settle() {
    for (let isBusy = true; isBusy;) {
      await pause();
      isBusy = false;
      for (const wire of await this.sendAll()) {
        const isWanted = () => this.#wires.has(wire);
        isBusy ||= wire.isNew || wire.isClosed || wire.down.length > 0;
        // The page's `opened` waits for replies, so only the terminal's answers are awaited.
        if (wire.isNew && !wire.isClosed && isWanted()) void wire.on.opened();
        wire.isNew = false;
        while (wire.down.length > 0 && isWanted()) {
          wire.on.heard(wire.down.shift());
          await pause();
        }
        if (wire.isClosed && this.#wires.delete(wire)) wire.on.closed(false);
        await wire.client.idle?.();
      }
      isBusy ||= [...this.#wires].some((wire) => !wire.client.isHeld && wire.up.length > 0);
    }
  }

  /** The server's hints come by its own clock. Once one that is caused now has come, so have all earlier. */
  async hearHints() {
    const wire = new Wire(this.address);
    const { game } = (await wire.ask("NEW 3 vs=self")).fields;
    for (const command of [`SUBSCRIBE ${game}`, "LEAVE"]) await wire.ask(command);
    while (!wire.down.some((line) => line.startsWith("* CHANGED"))) await once(wire.socket, "data");
    wire.close();
    await this.pass(1);
  }

  async pass(seconds) {
    for (let second = 0; second < seconds; second++) {
      this.nowMs += 1000;
      for (const client of this.clients)
        if (!client.isHeld || client.ticksWhileHeld) await client.tick();
      await this.settle();
    }
  }

  async end() {
    for (const client of this.clients) await client.close();
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
