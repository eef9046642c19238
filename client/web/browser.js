// What the model needs from a browser: a socket, storage, the address and a clock.
/** @import { Surroundings } from "./model/model.js" */

/** @type {Surroundings["dial"]} */
function dial(on) {
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {WebSocket | undefined} */
  let socket;
  // The pass shows that this page is the server's own, whatever a proxy does to the headers. Asking
  // for it first also matters in Firefox, which delays each WebSocket after one that has failed.
  const open = async () => {
    const response = await fetch("pass", { signal });
    if (!response.ok) throw new Error(response.statusText);
    const url = new URL(`ws?pass=${(await response.text()).trim()}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    let wasOpen = false;
    socket = new WebSocket(url);
    socket.addEventListener("open", () => ((wasOpen = true), on.opened()), { signal });
    socket.addEventListener("message", ({ data }) => on.heard(String(data)), { signal });
    socket.addEventListener("close", () => on.closed(!wasOpen), { signal });
  };
  open().catch(() => signal.aborted || on.closed(false));
  return {
    send: (line) => socket?.send(line),
    close: () => (listening.abort(), socket?.close()),
  };
}

/** If the browser forbids storage, a value lasts as long as the page. @type {Surroundings["slot"]} */
export function slot(where, key) {
  const name = `ttt ${location.pathname} ${key}`;
  let fallback = "";
  /** @param {(storage: Storage) => string | null | void} use @returns {string} */
  const attempt = (use) => {
    try {
      return use(where === "tab" ? sessionStorage : localStorage) ?? "";
    } catch {
      return fallback;
    }
  };
  return {
    get: () => attempt((storage) => storage.getItem(name)),
    set(value) {
      fallback = value;
      attempt((storage) => storage.setItem(name, value));
    },
  };
}

/** @type {Surroundings} */
export const browser = {
  dial,
  slot,
  now: () => performance.now(),
  address: {
    get: () => location.hash,
    set: (hash, replaces) =>
      history[replaces ? "replaceState" : "pushState"](null, "", location.pathname + hash),
  },
};
