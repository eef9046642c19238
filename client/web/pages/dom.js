// Small helpers for the document. Text only ever goes in through textContent.
import { describeRules } from "../model/rules.js";

/** @template {HTMLElement} T @param {string} id @param {new () => T} type @returns {T} */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const menu = (id) => find(id, HTMLSelectElement);

/** @param {string} tag @param {string} className @param {(Node | string)[]} contents */
export function make(tag, className, ...contents) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...contents);
  return node;
}

/** @param {string} href @param {string} className @param {(Node | string)[]} contents */
export const link = (href, className, ...contents) =>
  Object.assign(make("a", className, ...contents), { href });

/** Leaves equal text alone, or a screen reader would say it again.
 * @param {Element | string | null} target @param {string} text */
export function setText(target, text) {
  const node = typeof target === "string" ? element(target) : target;
  if (node && node.textContent !== text) node.textContent = text;
}

/** Follows a value of the model, unless the person has typed something else there.
 * @param {string} id @param {string} value */
export function setValue(id, value) {
  const field = input(id);
  if (field.defaultValue === value) return;
  if (field.value === field.defaultValue) field.value = value;
  field.defaultValue = value;
}

/** @param {Record<string, unknown>} wanted by id */
export function show(wanted) {
  for (const [id, isShown] of Object.entries(wanted)) element(id).hidden = !isShown;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. @param {Record<string, unknown>} wanted */
export function enable(wanted) {
  for (const [id, isEnabled] of Object.entries(wanted))
    element(id).setAttribute("aria-disabled", `${!isEnabled}`);
}

/** Says why a listing has no rows. @param {string} id @param {Listing} listing @param {string} ifEmpty */
export function explainGap(id, { rows, trouble }, ifEmpty) {
  setText(id, trouble || ifEmpty);
  show({ [id]: rows.length === 0 });
}

/** @param {string} address */
export const isOnlyHere = (address) =>
  /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname);

/**
 * A link for other people. It has the address that this page came by, unless that works only here.
 * @param {Model} model @param {string} fragment
 */
export const publicLink = (model, fragment) =>
  new URL(fragment, (isOnlyHere(location.href) && model.link.hello.web_url) || location.href).href;

// Longer than a double tap, and shorter than it takes to read a new screen.
const SETTLE_MS = 450;

/** @type {WeakMap<Element, number>} */
const settleTimers = new WeakMap();

/** Guards a part that has just changed against a tap that was meant for its old form.
 * @param {HTMLElement} part */
export function ignoreClicksBriefly(part) {
  part.classList.add("settling");
  clearTimeout(settleTimers.get(part));
  settleTimers.set(
    part,
    setTimeout(() => part.classList.remove("settling"), SETTLE_MS),
  );
}

/** Notes what a part is showing. @param {HTMLElement} part @param {string} what @returns {boolean} */
export function hasChanged(part, what) {
  const before = part.dataset.showing;
  part.dataset.showing = what;
  return before !== what;
}

/** The focus goes to a heading, where a stray key does nothing; unless the person is typing.
 * @param {HTMLElement | null} heading */
export function changeScreen(heading) {
  const focused = document.activeElement;
  const isTyping = focused instanceof HTMLInputElement && focused.offsetParent !== null;
  ignoreClicksBriefly(element("pages"));
  if (isTyping) return;
  heading?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * A press counts only while its button is enabled, and the last press has been dealt with.
 * @param {Record<string, () => unknown>} actions by the id of a button, or of a form
 */
export function onPress(actions) {
  for (const [id, action] of Object.entries(actions)) {
    const target = element(id);
    let isBusy = false;
    target.addEventListener(
      target instanceof HTMLFormElement ? "submit" : "click",
      async (event) => {
        event.preventDefault();
        if (isBusy || target.getAttribute("aria-disabled") === "true") return;
        isBusy = true;
        setText("toast", "");
        await action();
        isBusy = false;
      },
    );
  }
}

/** @param {Model} model @param {string} id of the field @param {string} [what] it holds */
export async function copyFrom({ dialogue }, id, what = "Link") {
  const field = /** @type {HTMLInputElement | HTMLTextAreaElement} */ (element(id));
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // The clipboard interface needs HTTPS, which a server on the local network seldom has.
    if (!document.execCommand("copy"))
      return dialogue.toast(`The ${what.toLowerCase()} is selected. Copy it by hand.`);
  }
  dialogue.toast(`${what} copied.`);
}

/**
 * Keeps the nodes that have not changed, and the focus with its own item: if that is gone, the
 * focus goes to the list's heading, and never to a neighbour.
 * @template T
 * @param {string} id
 * @param {T[]} items
 * @param {(item: T, index: number) => HTMLElement} draw
 * @param {keyof T} [key] the member that tells items apart. By default, an item's place is its key
 */
export function showList(id, items, draw, key) {
  const list = element(id);
  const old = new Map([...list.children].map((node) => [node.getAttribute("data-key"), node]));
  const focused = [...list.children].find((node) => node.contains(document.activeElement));
  const nodes = items.map((item, index) => {
    const node = draw(item, index);
    const kept = old.get((node.dataset.key = `${key ? item[key] : index}`));
    return kept instanceof HTMLElement && kept.isEqualNode(node) ? kept : node;
  });
  /** @type {Set<Element>} */
  const wanted = new Set(nodes);
  for (const node of old.values()) if (!wanted.has(node)) node.remove();
  nodes.forEach((node, index) => {
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
  if (!focused || focused.contains(document.activeElement)) return;
  const heir = nodes.find((node) => node.dataset.key === focused.getAttribute("data-key"));
  (heir?.querySelector("a") ?? heir ?? list.parentElement?.querySelector("h2"))?.focus();
}

/** @param {string} id of a table's body @param {(Node | string | undefined)[][]} rows */
export function showTable(id, rows, ownIndex = -1) {
  showList(id, rows, (cells, index) =>
    make(
      "tr",
      index === ownIndex ? "own-row" : "",
      ...cells.map((cell) => make("td", "", make("bdi", "", cell ?? ""))),
    ),
  );
  element(id).parentElement?.toggleAttribute("hidden", rows.length === 0);
}

/** Fills the menus of board size and of k, and keeps k no larger than the size.
 * @param {string} sizeId @param {string} kId @param {Fields} chosen
 * @param {Fields[]} [variants] to offer after the sizes */
export function showSizes(sizeId, kId, chosen, variants = []) {
  const [n, k] = [Number(chosen.n), Number(chosen.k)];
  const sizes = [3, 4, 5, 6, 7, 8, 9];
  const options = [
    ...sizes.map((each) => new Option(`${each}×${each}`, `${each}`)),
    ...variants.map((each) => new Option(describeRules(each), each.rules)),
  ];
  showList(sizeId, options, (option) => option);
  showList(kId, sizes.slice(0, n - 2), (each) => new Option(`${each}`));
  menu(sizeId).value = chosen.rules ?? `${n}`;
  menu(kId).value = `${Math.min(k, n)}`;
}

/** A row of a list. @param {string} title @param {string} about @param {string} verb @param {string} href */
export function linkItem(title, about, verb, href, isUrgent = false) {
  const text = make("span", "", make("bdi", "strong", title), make("span", "faint", about));
  return link(href, "item", text, make("span", isUrgent ? "tag urgent" : "tag", verb));
}

/** @param {string} text @param {() => unknown} action @param {string} [className] */
export const button = (text, action, className = "") =>
  Object.assign(make("button", className, text), { onclick: action });

/** A name that leads to its player's profile, if it has a player. @param {string} name @param {string | undefined} id */
export const nameLink = (name, id) =>
  id && id !== "none"
    ? link(`#/player/${id}`, "person", make("bdi", "", name))
    : make("bdi", "", name);

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  return node;
}

/** @param {string} id of an image @param {string} address */
export function showQr(id, address) {
  if (hasChanged(element(id), address))
    element(id).setAttribute("src", `qr.svg?${encodeURIComponent(address)}`);
}
