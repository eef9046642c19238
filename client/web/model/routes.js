// What an address's fragment, or a pasted code or link, stands for.

/** @typedef {{page: string, code: string, mode?: string, key?: string}} Route */

/** The fragment of a link in a message, from its "#". @param {string} text @returns {string} */
export function fragmentIn(text) {
  return /#[^#\s]+(?=[^#]*$)/.exec(text)?.[0] ?? "";
}

/**
 * The code in a link or in what was typed, without the sentence around it.
 * @param {string} text
 * @returns {string}
 */
export function codeIn(text) {
  const plain = (fragmentIn(text).slice(1) || text)
    .replace(/%[0-9a-f]{2}/gi, " ")
    .replace(/^\/(watch|replay|review|tournament|wall)\//, "")
    .normalize("NFKC");
  const joined = plain.replace(/[^0-9a-z]/gi, "");
  const amongWords = fragmentIn(text) ? /^\W*([0-9a-z]{6})\b/i : /^.*\b([0-9A-Z]{6})\b/s;
  return (joined.length > 6 ? (amongWords.exec(plain)?.[1] ?? joined) : joined).toUpperCase();
}

/** @param {string} hash @returns {Route} */
export function routeOf(hash) {
  const key = /^#key=([0-9a-z]*)/i.exec(hash)?.[1];
  if (key !== undefined) return { page: "home", code: "", key };
  const id = /^#\/player\/(p\d+)/.exec(hash)?.[1];
  if (id) return { page: "profile", code: id };
  const page =
    /^#\/(learn|study|rankings|profile|login|watch|replay|review|tournaments?|wall)\b/.exec(
      hash,
    )?.[1];
  const code =
    !page || ["watch", "replay", "review", "tournament", "wall"].includes(page) ? codeIn(hash) : "";
  if (page === "watch" || page === "review")
    return { page: page === "watch" ? "game" : "replay", code, mode: page };
  return { page: page ?? (code ? "game" : "home"), code };
}
