import { $, call, element, report } from "./shared.js";

let turn, page;
let requests = 0; // so that a slow answer can't replace a later one

/** Shows what a turn's reply was made from, or the bare table if there is no turn. */
export function inspect(chosen) {
  turn = chosen;
  const lines = Object.entries(turn?.account ?? {});
  const term = ([label, text]) => [
    element("dt", {}, label),
    element("dd", { className: label.toLowerCase(), dir: "auto" }, text),
  ];
  $("#lookup").replaceChildren(...lines.flatMap(term));
  $("#filter").hidden = !turn?.query?.conditions.length;
  return turnTo(0);
}

async function turnTo(number) {
  const request = ++requests;
  const isSearch = !$("#filter").hidden;
  try {
    const answer = await call("rows", {
      number,
      table: turn?.table ?? "",
      first: turn?.rows ?? [],
      query: isSearch ? turn.query : null,
      only_fitting: isSearch && $("#filter input").checked,
    });
    if (request === requests) show((page = answer));
  } catch (error) {
    report(error.message, true);
  }
}

function show({ columns, rows, start, count }) {
  $("thead").replaceChildren(element("tr", {}, ...columns.map((name) => element("th", { scope: "col" }, name))));
  $("tbody").replaceChildren(...rows.map((row) => tableRow(row, columns)));
  $("#sheet").scrollTo(0, 0);
  $("td.lit:not(:first-child)")?.scrollIntoView({ block: "nearest", inline: "nearest" }); // in a wide table
  const [from, to, all] = [start + 1, start + rows.length, count].map((number) => number.toLocaleString("en"));
  $("#range").textContent = rows.length ? `${from}–${to} of ${all}` : "No rows";
  $("#previous").disabled = start === 0;
  $("#next").disabled = start + rows.length >= count;
}

function tableRow({ key, cells, fits }, columns) {
  const copied = (turn?.sources ?? []).filter(({ row }) => row === key).map(({ column }) => column);
  const cell = (text, at) => element("td", { className: copied.includes(columns[at]) ? "lit" : "", title: text }, text);
  return element("tr", { className: fits || copied.length ? "" : "unfit" }, ...cells.map(cell));
}

$("#previous").onclick = () => turnTo(page.number - 1);
$("#next").onclick = () => turnTo(page.number + 1);
$("#filter input").onchange = () => turnTo(0);
