import { $, element } from "./shared.js";

const LINKS = { link: "Open page", image: "Open picture" }; // as links, since the page loads nothing from elsewhere

/** `on` has say(text), select(at) and, where replies can be mended, mend(at). */
export function showChat(turns, on) {
  $("#log").replaceChildren(...turns.map((turn, at) => exchange(turn, at, at === turns.length - 1, on)));
}

export function addTurn(turn, at, on) {
  for (const old of document.querySelectorAll("#log .choices, #log .welcome")) old.remove();
  $("#log").append(exchange(turn, at, true, on));
}

export function markSelected(selected) {
  document.querySelectorAll(".turn").forEach((turn, at) => turn.classList.toggle("selected", at === selected));
  $(".turn.selected")?.scrollIntoView({ block: "nearest" });
}

export function showWelcome(text, buttons, on) {
  $("#log").replaceChildren(element("div", { className: "welcome" }, element("p", {}, text), choices(buttons, on)));
}

function exchange(turn, at, isLast, on) {
  const tool = (title, onclick) => element("button", { className: "quiet", onclick }, title);
  return element(
    "article",
    { className: "turn" },
    element("p", { className: "bubble user", dir: "auto" }, turn.said),
    element("p", { className: "bubble bot", dir: "auto" }, turn.text),
    element("div", { className: "cards" }, ...turn.cards.map(card)),
    element(
      "div",
      { className: "tools" },
      tool("Show in table", () => on.select(at)),
      on.mend && tool("This is wrong", () => on.mend(at)),
    ),
    isLast && choices(turn.buttons, on),
  );
}

function card(details) {
  const links = Object.entries(LINKS)
    .filter(([key]) => details[key])
    .map(([key, title]) => element("a", { href: details[key], target: "_blank", rel: "noreferrer" }, title));
  return element("div", { className: "card" }, element("strong", {}, details.title), ...links);
}

function choices(buttons, on) {
  const button = ({ title, payload }) => element("button", { onclick: () => on.say(payload) }, title);
  return element("div", { className: "choices" }, ...buttons.map(button));
}
