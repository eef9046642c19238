// The page behind proxies.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, play, scenario, see, waitForPort } from "./support.js";

scenario(
  "a proxy that hides the host works, and one that drops upgrades is named",
  async (scene) => {
    const relay = await scene.relay();
    relay.rewrite = (head) => head.replace(/^Host: .*/im, "Host: backend.internal");
    const page = await scene.open(relay.url);
    await page.click("#self");
    await see(page, "#status", "X’s turn");
    relay.rewrite = (head) => head.replace(/^Upgrade: .*\r\n/im, "");
    relay.cut();
    await see(page, "#link-state", "A proxy may not be passing it on");
  },
);

scenario("the documented HAProxy set-up serves it over TLS under a sub-path", async (scene) => {
  const port = await freePort();
  const url = `https://127.0.0.1:${port}/ttt`;
  await scene.server.stop();
  await scene.serve("--web-url", url, "--trust-proxy", "127.0.0.1");
  const pem = await scene.certify();
  const manual = readFileSync(new URL("../../docs/running.md", import.meta.url), "utf8");
  const config = /```haproxy\n(.*?)```/s
    .exec(manual)[1]
    .replace(":443", `127.0.0.1:${port}`)
    .replace("/etc/haproxy/site.pem", pem)
    .replace("8080", scene.webPort);
  writeFileSync(join(scene.folder, "haproxy.cfg"), config);
  const proxy = scene.run("haproxy", "-db", "-f", join(scene.folder, "haproxy.cfg"));
  await waitForPort(port, proxy);

  const bob = scene.client("--invite", "--first", "them", "--name", "Bob", "--size", "3");
  const link = await bob.expect(/(https:\S+)\n/);
  assert.ok(link.startsWith(`${url}/#`));
  const page = await scene.open(link.replace("/#", "#"), { ignoreHTTPSErrors: true });
  await page.click("#join");
  await play(page, "1,1");
  await bob.expect(/plays 1,1/);
  assert.equal((await page.request.get(`${url}/metrics`)).status(), 403);
  assert.equal((await page.request.get(`${url}//x/metrics`)).status(), 404);
});
