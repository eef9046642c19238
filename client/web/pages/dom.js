// Small helpers for the document. Text only ever goes in through textContent.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id @returns {HTMLElement} */
export const element = (id) => find(id, HTMLElement);

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} [className]
 * @returns {HTMLElement}
 */
export function make(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * Leaves equal text alone, or a screen reader would say it again.
 * @param {Element | null} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target && target.textContent !== text) target.textContent = text;
}

// Longer than a double tap, and shorter than it takes to read a new screen.
const SETTLE_MS = 450;
const TOAST_MS = 6000;

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  element("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

/** Whether its bottom edge is on the screen. @param {string} id @returns {boolean} */
export function isInView(id) {
  const { bottom } = element(id).getBoundingClientRect();
  return bottom > 0 && bottom <= window.innerHeight;
}

/** The announcement stays until it is dismissed. @param {string} text */
export function showAnnouncement(text) {
  const button = element("announcement");
  button.replaceChildren(make("bdi", text), " ✕");
  button.hidden = false;
  button.onclick = () => void (button.hidden = true);
  announce(text);
}

export const clearToast = () => setText(element("toast"), "");

/**
 * Each text is a new node, so a screen reader says it even if it repeats or follows at once.
 * @param {string} text
 */
export function announce(text) {
  const announcer = element("announcer");
  announcer.append(make("p", text));
  if (announcer.childElementCount > 5) announcer.firstElementChild?.remove();
}

/** @type {WeakMap<Element, number>} */
const settleTimers = new WeakMap();

/** Guards a part that has just changed against a double tap. @param {Element} part */
export function ignoreClicksBriefly(part) {
  part.classList.add("settling");
  clearTimeout(settleTimers.get(part));
  settleTimers.set(
    part,
    setTimeout(() => part.classList.remove("settling"), SETTLE_MS),
  );
}

/**
 * The focus goes to a heading, where a stray key does nothing; unless the person is typing.
 * @param {HTMLElement | null} heading
 */
export function changeScreen(heading) {
  const focused = document.activeElement;
  const isTyping = focused instanceof HTMLInputElement && focused.offsetParent !== null;
  ignoreClicksBriefly(element("pages"));
  if (isTyping) return;
  heading?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {string} question @param {string} verb for the button @returns {Promise<boolean>} */
export function confirm(question, verb) {
  const dialog = find("confirm", HTMLDialogElement);
  if (dialog.open) return Promise.resolve(false);
  setText(element("question"), question);
  setText(element("yes"), verb);
  dialog.returnValue = "";
  ignoreClicksBriefly(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      ignoreClicksBriefly(element("pages"));
      resolve(dialog.returnValue === "yes");
    };
  });
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  element(id).setAttribute("aria-disabled", `${!isEnabled}`);
}

/**
 * A press counts only while the button is enabled, and its last press has been dealt with.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onPress(id, action) {
  const button = element(id);
  let isBusy = false;
  button.onclick = async () => {
    if (isBusy || button.getAttribute("aria-disabled") === "true") return;
    isBusy = true;
    clearToast();
    await action();
    isBusy = false;
  };
}

/** @param {HTMLInputElement} input */
export async function copyFrom(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // The clipboard interface needs HTTPS, which a server on the local network seldom has.
    if (!document.execCommand("copy")) return toast("The link is selected. Copy it by hand.");
  }
  toast("Link copied.");
}

/**
 * Keeps the nodes that have not changed, and the focus with its own item: if that is gone, the
 * focus goes to the list's heading, and never to a neighbour.
 * @template {object} T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 * @param {(item: T) => string} keyOf
 */
export function showList(list, items, draw, keyOf) {
  const old = new Map([...list.children].map((node) => [node.getAttribute("data-key"), node]));
  const focused = [...list.children].find((node) => node === document.activeElement);
  const nodes = items.map((item) => {
    const node = draw(item);
    const kept = old.get((node.dataset.key = keyOf(item)));
    return kept instanceof HTMLElement && kept.isEqualNode(node) ? kept : node;
  });
  const wanted = new Set(nodes);
  for (const node of old.values())
    if (!wanted.has(/** @type {HTMLElement} */ (node))) node.remove();
  nodes.forEach((node, index) => {
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
  if (!focused || focused === document.activeElement) return;
  const heir = nodes.find((node) => node.dataset.key === focused.getAttribute("data-key"));
  (heir ?? list.parentElement?.querySelector("h2"))?.focus();
}

/** @param {string} id @param {() => void} action */
export function onSubmit(id, action) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Fills the menus of board size and of k, and keeps k no larger than the size.
 * @param {HTMLSelectElement} size
 * @param {HTMLSelectElement} k
 * @param {number} n
 * @param {number} wantedK
 */
export function showSizes(size, k, n, wantedK) {
  const sizes = [3, 4, 5, 6, 7, 8, 9];
  if (size.length === 0)
    size.append(...sizes.map((each) => new Option(`${each}×${each}`, `${each}`)));
  size.value = `${n}`;
  if (k.length !== n - 2)
    k.replaceChildren(...sizes.slice(0, n - 2).map((each) => new Option(`${each}`)));
  k.value = `${Math.min(wantedK, n)}`;
}

/**
 * Returns a stored value. If the browser forbids storage, the value lasts as long as the page.
 * @param {"localStorage" | "sessionStorage"} where
 * @param {string} key
 * @returns {{get: () => string, set: (value: string) => void}}
 */
export function remembered(where, key) {
  const name = `ttt ${location.pathname} ${key}`;
  let fallback = "";
  /** @param {(storage: Storage) => string | null | void} use @returns {string} */
  const attempt = (use) => {
    try {
      return use(window[where]) ?? "";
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

/** A row of a list. @param {string} title @param {string} about @param {string} verb @param {string} href */
export function linkItem(title, about, verb, href) {
  const link = Object.assign(document.createElement("a"), { href, className: "item" });
  const text = link.appendChild(make("span", ""));
  text.append(make("bdi", title, "strong"), make("span", about, "faint"));
  link.append(make("span", verb, verb === "Your turn" ? "tag urgent" : "tag"));
  return link;
}
