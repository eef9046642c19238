// Real programs and a real browser, for the tests and the screenshots.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const args = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const launch = (executablePath = process.env.CHROMIUM) =>
  chromium.launch({ executablePath, args });

/** Everything that one test starts. */
export class Scene {
  folder = mkdtempSync(join(tmpdir(), "ttt-web-"));
  complaints = [];
  failedRequests = [];
  #programs = [];
  #contexts = [];

  constructor(browser) {
    this.browser = browser;
  }

  run(command, ...words) {
    const child = spawn(command, words, { env: { ...process.env, XDG_STATE_HOME: this.folder } });
    const closed = once(child, "close");
    let output = "";
    let seen = 0;
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => ((output += chunk), child.emit("output")));
    const program = {
      closed,
      output: () => output,
      type: (text) => child.stdin.write(text),
      stop: (signal = "SIGKILL") => (child.kill(signal), closed),
      async expect(pattern) {
        for (;;) {
          const found = pattern.exec(output.slice(seen));
          if (found) return ((seen += found.index + found[0].length), found[1]);
          const signal = AbortSignal.timeout(30000);
          await once(child, "output", { signal }).catch(() => {
            throw new Error(`${pattern} never came in:\n${output}`);
          });
        }
      },
    };
    this.#programs.push(program);
    return program;
  }

  /** Starts the server, or starts it again on the same ports and database. */
  async serve(...flags) {
    const ports = ["--port", this.port ?? "0", "--web-port", this.webPort ?? "0"];
    this.server = this.run(
      join(process.env.TTT_BIN, "ttt-server"),
      ...ports,
      "--db",
      join(this.folder, "games.db"),
      ...flags,
    );
    this.port = await this.server.expect(/listening on \S+:(\d+)\n/);
    this.webPort = await this.server.expect(/web on \S+:(\d+)\n/);
    this.url = `http://127.0.0.1:${this.webPort}/`;
  }

  client(...flags) {
    return this.run(join(process.env.TTT_BIN, "ttt-client"), `127.0.0.1:${this.port}`, ...flags);
  }

  /** Makes a certificate for 127.0.0.1, with its key beside it as PATH.key. */
  async certify() {
    const pem = join(this.folder, "site.pem");
    const words =
      "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    await this.run("openssl", ...words.split(" "), "-keyout", `${pem}.key`, "-out", pem).closed;
    return pem;
  }

  admin(...words) {
    return this.run(
      join(process.env.TTT_BIN, "ttt-admin"),
      "--db",
      join(this.folder, "games.db"),
      ...words,
    );
  }

  /** Stands between a page and the server, and can delay, rewrite or cut what passes. */
  async relay() {
    const sockets = new Set();
    const relay = { delayMs: 0, isDown: false, rewrite: (head) => head };
    relay.cut = () => sockets.forEach((socket) => socket.destroy());
    const pass = (from, to, change) => {
      sockets.add(from);
      from.on("data", (bytes) => setTimeout(() => to.write(change(bytes)), relay.delayMs));
      from.on("close", () => setTimeout(() => (sockets.delete(from), to.end()), relay.delayMs));
      from.on("error", () => {});
    };
    const listener = createServer((near) => {
      if (relay.isDown) return near.destroy();
      const far = connect(this.webPort, "127.0.0.1");
      pass(near, far, (bytes) => (bytes.includes("GET /") ? relay.rewrite(`${bytes}`) : bytes));
      pass(far, near, (bytes) => bytes);
    }).listen(0, "127.0.0.1");
    await once(listener, "listening");
    this.#programs.push({ stop: () => (relay.cut(), listener.close()) });
    relay.url = `http://127.0.0.1:${listener.address().port}/`;
    return relay;
  }

  /** Opens the pages from now on in a browser of the scene's own. */
  async useBrowser(executablePath) {
    const own = (this.browser = await launch(executablePath));
    this.#programs.push({ stop: () => own.close() });
  }

  /** A whole Chromium with a profile on disk, as on a school's computer. */
  openProfile() {
    const executablePath = spawnSync("which", ["chromium"]).stdout.toString().trim();
    return chromium.launchPersistentContext(join(this.folder, "profile"), { executablePath, args });
  }

  async open(url = this.url, options = {}) {
    const context = options.context ?? (await this.browser.newContext(options));
    this.#contexts.push(context);
    const page = await context.newPage();
    page.setDefaultTimeout(Number(process.env.TTT_PATIENCE_MS ?? 30000));
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("requestfailed", (request) =>
      this.failedRequests.push(`${request.url()}: ${request.failure().errorText}`),
    );
    page.on("dialog", (dialog) => this.complaints.push(`a dialog: ${dialog.message()}`));
    page.on(
      "console",
      // The browser itself logs each connection that fails.
      (message) =>
        message.type() === "error" &&
        !/^(WebSocket conn|Failed to load resource: net)/.test(message.text()) &&
        this.complaints.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        request.url().startsWith(new URL(url).origin) || this.complaints.push(request.url()),
    );
    await page.goto(url);
    await page.locator("body[data-page][data-online=true]").waitFor();
    return page;
  }

  /** A timeout alone does not say whether the page was wrong, had crashed, or never loaded. */
  async describe() {
    const pages = [...new Set(this.#contexts)].flatMap((context) => context.pages());
    const texts = await Promise.all(
      pages.map(
        async (page) => `${page.url()} shows:\n${await page.innerText("body").catch(String)}`,
      ),
    );
    return [...this.complaints, ...this.failedRequests, ...texts, this.server?.output()].join("\n");
  }

  async end() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    await Promise.all(this.#programs.map((program) => program.stop()));
    rmSync(this.folder, { recursive: true });
  }
}

/** For a program that cannot be given port 0. */
export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export async function waitForPort(port, program) {
  const isListening = async () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy(),
      () => false,
    );
  };
  const ended = program.closed.then(() => "ended");
  let outcome;
  while (!(outcome = await Promise.race([isListening(), ended])));
  assert.notEqual(outcome, "ended", `nothing listens on ${port}: ${program.output()}`);
}

let browser;

/** Outside CI, a test that needs a program which is not installed is skipped. */
export const lacks = (program) => !process.env.CI && spawnSync("which", [program]).status !== 0;
process.env.PATH += ":/usr/sbin";

export function scenario(title, script, { skip = false } = {}) {
  if (!browser) after(async () => (await browser).close());
  browser ??= launch();
  test(title, { skip }, async () => {
    const scene = new Scene(await browser);
    try {
      await scene.serve();
      await script(scene);
      assert.deepEqual(scene.complaints, []);
    } catch (error) {
      console.error(await scene.describe());
      throw error;
    } finally {
      await scene.end();
    }
  });
}

/** The page follows a link to play X against Bob's terminal client. */
export async function againstBob(
  scene,
  { name = "Bob", flags = ["--size", "3"], options, url } = {},
) {
  const bob = scene.client("--invite", "--first", "them", "--name", name, ...flags);
  const code = await bob.expect(/--join (\w+)\n/);
  const page = await scene.open(`${url ?? scene.url}#${code}`, options);
  await page.fill("#door-name", "Ann");
  await page.click("#join");
  await see(page, "#status", "Your turn");
  return { page, bob, code };
}

/** Ann invites Bob, each in a browser of their own. */
export async function twoFriends(scene, { prepare = () => {}, bobsUrl = scene.url, options } = {}) {
  const ann = await scene.open(scene.url, options);
  await setName(ann, "Ann");
  await prepare(ann);
  await ann.click("#invite");
  await see(ann, "#invitation-code", /\w{6}/);
  const code = await ann.textContent("#invitation-code");
  const bob = await scene.open(`${bobsUrl}#${code}`, options);
  await see(bob, "#door-heading", "Ann invites you");
  await bob.fill("#door-name", "Bob");
  await bob.click("#join");
  for (const page of [ann, bob]) await see(page, "#status", "turn");
  const [x, o] = (await ann.textContent("#status")) === "Your turn" ? [ann, bob] : [bob, ann];
  return { ann, bob, x, o, code };
}

export const chooseBoard = (page, caption) => page.click(`#boards label:has-text("${caption}")`);

export async function confirm(page, id) {
  await page.click(id);
  await page.click("#yes");
}

export const see = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

export const cell = (page, at) => page.locator(`#board [data-at="${at}"]`);

export async function play(page, at) {
  await see(page, "#status", "Your turn");
  await cell(page, at).click();
  await page.locator(`#board [data-at="${at}"]:not([data-mark="B"], .pending)`).waitFor();
}

export async function setName(page, name) {
  await page.fill("#name", name);
  await page.press("#name", "Tab");
}

export const marks = (page) => page.locator('#board .cell:not([data-mark="B"])').count();

export const focused = (page) =>
  page.evaluate(() => document.activeElement.id || document.activeElement.dataset.at);
