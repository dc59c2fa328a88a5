import { addTurn, markSelected, showChat, showWelcome } from "./chat.js";
import { mend } from "./repair.js";
import { $, call, history, report } from "./shared.js";
import { inspect } from "./table.js";

const about = await call("about");
let turns = [];
let queue = Promise.resolve();

/** One thing at a time, since each needs the turns before it. */
function inTurn(work) {
  queue = queue.then(work).catch((error) => report(error.message, true));
}

const on = {
  say: (said) =>
    inTurn(async () => {
      const turn = await call("say", { turns: history(turns.slice(-about.turns_read)), said });
      report("");
      addTurn(turn, turns.push(turn) - 1, on);
      select(turns.length - 1);
    }),
  select(at) {
    view("table");
    select(at);
  },
  mend: about.can_teach && ((at) => mend(turns, at, (saved) => showMended(saved, at))),
};

function select(at) {
  markSelected(at);
  inspect(turns[at]);
  $("#keep").disabled = !turns.length;
}

function showMended(saved, at) {
  turns = saved.turns;
  report(`Saved in ${saved.file}. Run rasa train to give it to the served bot.`);
  showChat(turns, on);
  select(at);
}

function restart() {
  turns = [];
  report("");
  showWelcome(about.welcome, about.buttons, on);
  select(-1);
}

function view(name) {
  document.body.dataset.view = name;
  for (const tab of $("nav").children) tab.ariaPressed = String(tab.dataset.view === name);
}

async function keep() {
  const { file } = await call("keep", { turns: history(turns) });
  $("#keep").disabled = true;
  report(`Saved in ${file}. Check it with rasa train && rasa test.`);
}

$("#composer").onsubmit = (event) => {
  event.preventDefault();
  if ($("#message").value.trim()) on.say($("#message").value);
  event.target.reset();
};
$("#keep").onclick = () => {
  view("chat");
  inTurn(() => $("#keep").disabled || keep());
};
$("#restart").onclick = () => inTurn(restart);
for (const tab of $("nav").children) tab.onclick = () => view(tab.dataset.view);

document.title = `${about.title} · hmn chat`;
$("#title").textContent = about.title;
$("#note").textContent = about.note;
$("#keep").hidden = !about.is_project;
restart();
