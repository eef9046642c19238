// What the model needs from a browser: a socket, storage, the address and a clock.
/** @import { Surroundings, Where } from "./model/model.js" */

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

const RETRY_MS = 1000;
const PREFIX = `ttt ${location.pathname} `;

// The page goes on running for a moment after it has asked to be loaded again, and must save nothing.
let isReloading = false;

/**
 * @template T @param {Where} where @param {(storage: Storage) => T} use
 * @returns {T | undefined} nothing if the browser forbids storage
 */
function withStorage(where, use) {
  try {
    return use(where === "tab" ? sessionStorage : localStorage);
  } catch {
    return undefined;
  }
}

/** If the browser forbids storage, a value lasts as long as the page. @type {Surroundings["slot"]} */
export function slot(where, key) {
  const name = PREFIX + key;
  let fallback = "";
  return {
    get: () => withStorage(where, (storage) => storage.getItem(name) ?? "") ?? fallback,
    set(value) {
      if (isReloading) return;
      fallback = value;
      withStorage(where, (storage) =>
        value ? storage.setItem(name, value) : storage.removeItem(name),
      );
    },
  };
}

/** @type {Surroundings} */
export const browser = {
  dial,
  slot,
  erase: (where) =>
    withStorage(where, (storage) => {
      for (const name of Object.keys(storage))
        if (name.startsWith(PREFIX)) storage.removeItem(name);
    }),
  // The document is emptied at once, since loading it again must wait until the server can be reached.
  async reload(notice) {
    isReloading = true;
    const message = Object.assign(document.createElement("p"), {
      id: "toast",
      textContent: notice,
    });
    document.body.replaceChildren(message);
    document.title = "Tic-tac-toe";
    while (!(await fetch("pass").catch(() => undefined))?.ok)
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    location.reload();
  },
  now: () => performance.now(),
  address: {
    get: () => location.hash,
    set: (hash, replaces) =>
      history[replaces ? "replaceState" : "pushState"](null, "", location.pathname + hash),
    owner: {
      get: () => history.state ?? "",
      set: (id) => isReloading || id === (history.state ?? "") || history.replaceState(id, ""),
    },
  },
};
