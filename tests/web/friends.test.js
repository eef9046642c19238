// The recipes of docs/friends.md, as they are written there. In each, a browser plays a terminal.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, lacks, play, scenario, see, waitForPort } from "./support.js";

const guide = readFileSync(new URL("../../docs/friends.md", import.meta.url), "utf8");
const program = (name) => join(process.env.TTT_BIN, name);

/** The words after the program's name, in the guide's command that has this part. */
function recipe(part, ports = {}) {
  const line = guide
    .split("\n")
    .find((each) => /^(ttt-server|ssh) /.test(each) && each.includes(part));
  return line
    .replace(/\b(8080|443)\b/g, (port) => ports[port] ?? "0")
    .split(" ")
    .slice(1);
}

async function serveAgain(scene, flags) {
  await scene.server.stop();
  await scene.serve(...flags);
}

/** Bob invites from a terminal, and Ann wins in a browser. `meanwhile` runs in mid-round. */
async function playSeries(scene, address, { client = [program("ttt-client")], meanwhile } = {}) {
  const bob = scene.run(
    ...client,
    address,
    "--invite",
    "--first",
    "them",
    "--name",
    "Bob",
    "--size",
    "3",
  );
  const link = await bob.expect(/ttt-client (\S+)\n/);
  assert.equal(link.split("#")[0], address);
  const page = await scene.open(link, { ignoreHTTPSErrors: true });
  await page.click("#join");
  bob.type("1,0\n");
  await play(page, "0,0");
  await play(page, "0,1");
  await meanwhile?.(page, bob);
  bob.type("1,1\ny\n2,2\n");
  await play(page, "0,2");
  await page.click("#accept");
  await play(page, "1,1");
  await bob.expect(/Round 2[^]*plays 1,1/);

  const other = await scene.open(address, { ignoreHTTPSErrors: true });
  await other.click("#invite");
  await see(other, "#invitation-command", `ttt-client ${address}#`);
}

async function addNamespace(scene) {
  const holder = scene.run("unshare", "--net", "sh", "-c", "echo $$; exec cat");
  const pid = await holder.expect(/(\d+)\n/);
  const enter = ["nsenter", "--net", "--target", pid];
  async function ip(command) {
    const run = scene.run(...enter, "ip", ...command.split(" "));
    assert.equal((await run.closed)[0], 0, `${command}: ${run.output()}`);
    return run.output();
  }
  return { pid, enter, ip };
}

// Chromium drops its requests whenever an address of its machine comes or goes. So the network of
// the machine, where other tests have their browsers, is left alone, and this test's browser starts
// once its own network is complete. The link has no automatic IPv6 address, which would come late.
scenario(
  "on the same network, between two network namespaces",
  async (scene) => {
    const [guest, host] = [await addNamespace(scene), await addNamespace(scene)];
    await guest.ip(`link add eth0 type veth peer name eth0 netns ${host.pid}`);
    for (const [index, { ip }] of [guest, host].entries()) {
      await ip("link set eth0 addrgenmode none");
      await ip(`address add 198.18.0.${index + 1}/30 dev eth0`);
      await ip("link set eth0 up");
      await ip("link set lo up");
    }
    // The kernel calls a link up only some time after both of its ends are.
    for (const { ip } of [guest, host]) while (!(await ip("link show eth0")).includes("state UP"));
    const server = scene.run(
      ...host.enter,
      program("ttt-server"),
      ...recipe("--public --web-port"),
    );
    const address = await server.expect(/or open (\S+)\n/);
    assert.ok(address.startsWith("http://198.18.0.2:"));

    const starter = join(scene.folder, "chromium");
    const script = `#!/bin/sh\nexec ${guest.enter.join(" ")} "$CHROMIUM" "$@"\n`;
    writeFileSync(starter, script, { mode: 0o700 });
    await scene.useBrowser(starter);
    await playSeries(scene, address, { client: [...host.enter, program("ttt-client")] });
  },
  // Even in CI, only root may be allowed to make a namespace.
  { skip: spawnSync("unshare", ["--net", "ip", "link", "add", "type", "veth"]).status !== 0 },
);

scenario(
  "through a real sshd, whose tunnel is killed and started again",
  async (scene) => {
    await serveAgain(scene, recipe("ttt-server --web-port"));
    const [sshPort, port, key] = [await freePort(), await freePort(), join(scene.folder, "key")];
    await scene.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key).closed;
    const config = join(scene.folder, "sshd_config");
    const settings = [
      `ListenAddress 127.0.0.1:${sshPort}`,
      `HostKey ${key}`,
      `AuthorizedKeysFile ${key}.pub`,
    ];
    writeFileSync(
      config,
      [
        ...settings,
        "GatewayPorts clientspecified",
        "StrictModes no",
        "PidFile none",
        "UsePAM yes",
      ].join("\n"),
    );
    if (process.getuid() === 0) mkdirSync("/run/sshd", { recursive: true });
    await waitForPort(sshPort, scene.run("/usr/sbin/sshd", "-D", "-e", "-f", config));

    const login = [
      "-F",
      "none",
      "-p",
      sshPort,
      "-i",
      key,
      "-o",
      "StrictHostKeyChecking=no",
      "-o",
      "UserKnownHostsFile=/dev/null",
    ];
    const words = recipe("ssh -N", { 8080: scene.webPort }).map((word) =>
      word.replace(/^0\.0\.0\.0:\d+/, `127.0.0.1:${port}`).replace("example.org", "127.0.0.1"),
    );
    let tunnel = scene.run("ssh", ...login, ...words);
    await waitForPort(port, tunnel);
    const meanwhile = async (page, bob) => {
      await tunnel.stop();
      await see(page, "#link-state", "Reconnecting");
      await bob.expect(/Connection lost/);
      tunnel = scene.run("ssh", ...login, ...words);
      await bob.expect(/Reconnected/);
    };
    await playSeries(scene, `http://127.0.0.1:${port}/`, { meanwhile });
  },
  { skip: lacks("sshd") },
);

scenario(
  "behind real nginx, over TLS and under a sub-path",
  async (scene) => {
    await serveAgain(scene, recipe("--trust-proxy"));
    const [port, pem, config] = [
      await freePort(),
      await scene.certify(),
      join(scene.folder, "nginx.conf"),
    ];
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    writeFileSync(
      config,
      `daemon off; master_process off; pid nginx.pid; events {}
       http { access_log off; ${folders.map((each) => `${each}_temp_path ${each};`).join(" ")}
         server { listen 127.0.0.1:${port} ssl; ssl_certificate ${pem}; ssl_certificate_key ${pem}.key;
           ${/```nginx\n(.*?)```/s.exec(guide)[1].replace("8080", scene.webPort)} } }`,
    );
    await waitForPort(port, scene.run("nginx", "-e", "stderr", "-p", scene.folder, "-c", config));
    await playSeries(scene, `https://127.0.0.1:${port}/ttt/`, {
      client: [program("ttt-client"), "--tls-ca", pem],
    });
  },
  { skip: lacks("nginx") },
);

scenario("on the server's own https port", async (scene) => {
  const pem = await scene.certify();
  const paths = {
    "fullchain.pem": pem,
    "privkey.pem": `${pem}.key`,
    "--public": "--bind=127.0.0.1",
  };
  await serveAgain(
    scene,
    recipe("--https-port").map((word) => paths[word] ?? word),
  );
  const address = `https://${await scene.server.expect(/https on (\S+)\n/)}/`;
  await playSeries(scene, address, { client: [program("ttt-client"), "--tls-ca", pem] });
});
