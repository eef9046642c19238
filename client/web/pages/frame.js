// What surrounds every page: the header, the notices and the question.
import { routeOf } from "../model/routes.js";
import * as dom from "./dom.js";

const { element, make, setText } = dom;

const TOAST_MS = 6000;

/** @param {Model} model */
export function frame(model) {
  const { dialogue, entry, link, player, seat } = model;
  const dialog = dom.find("confirm", HTMLDialogElement);
  /** @type {Question | undefined} */
  let drawn;
  let toastTimer = 0;

  dialogue.toast = (text) => {
    element("toast").textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => setText("toast", ""), TOAST_MS);
  };
  // Each text is a new node, so a screen reader says it even if it repeats or follows at once.
  dialogue.announce = (text) => {
    const announcer = element("announcer");
    announcer.append(make("p", "", text));
    if (announcer.childElementCount > 5) announcer.firstElementChild?.remove();
  };
  dom.onPress({
    notice: () => dialogue.post(""),
    summons: () => entry.answerSummons(),
    no: () => dialogue.answer(undefined),
    yes: () => dialogue.answer(drawn),
  });
  dialog.oncancel = () => dialogue.answer(undefined);
  for (const field of ["name", "waiting-name"].map(dom.input))
    field.onchange = async () => {
      await player.rename(field.value.trim());
      field.value = player.name;
    };

  function drawQuestion() {
    drawn = dialogue.question;
    if (!dom.hasChanged(dialog, drawn?.text ?? "") && dialog.open === Boolean(drawn)) return;
    // Closing and opening it again has a changed question read out, with the focus on Cancel.
    if (dialog.open) dom.ignoreClicksBriefly(element("pages"));
    dialog.close();
    if (!drawn) return;
    setText("question", drawn.text);
    setText("yes", drawn.verb);
    dom.ignoreClicksBriefly(dialog);
    dialog.showModal();
  }

  return () => {
    const { page } = model.route;
    const { offer, offer_by, you } = seat.game;
    for (const each of document.querySelectorAll("nav a"))
      each.setAttribute(
        "aria-current",
        `${routeOf(each.getAttribute("href") ?? "").page === page}`,
      );
    dom.setValue("name", player.name);

    const call = seat.isYourTurn ? "Your turn" : offer && offer_by !== you ? "An offer waits" : "";
    setText("return", call || (seat.isQueueing ? "Searching…" : "Your game"));
    const challenge = model.people.call;
    setText("challenge", challenge?.text ?? "");
    element("challenge").setAttribute("href", `#${challenge?.code ?? ""}`);
    element("return").setAttribute("href", `#${seat.code}`);

    const trouble = link.isBlocked
      ? "This page’s WebSocket is refused. A proxy may not be passing it on; the server’s log says more."
      : "The server is not answering.";
    setText("link-state", link.hasFailed ? `${trouble} Reconnecting…` : "");
    document.body.dataset.online = `${link.isUp}`;
    setText("notice", dialogue.notice);
    const { summons } = entry;
    setText("summons", summons);
    if (dom.hasChanged(element("summons"), summons.slice(0, 20)) && summons)
      dialogue.announce(summons);
    dom.show({
      notice: dialogue.notice,
      summons,
      challenge,
      return: page !== "game" && seat.isPlayer,
    });
    drawQuestion();
  };
}
