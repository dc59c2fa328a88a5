import { $, call, history } from "./shared.js";

const HINTS = {
  meant: "The same request, in words that the bot understands",
  reply: "The reply, with values as the table spells them",
};
const dialog = $("#repair");
const form = $("#repair form");
let edits = 0; // a trial counts only for the words that it was made with

/** An example is tried first, and saved only once the builder has seen the reply that it gives. */
export function mend(turns, at, onSaved) {
  form.reset();
  startTrial();
  $("#repair-said").textContent = turns[at].said;
  $("#repair-wrong").textContent = turns[at].text;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const [edit, save] = [edits, Boolean($("#repair-mended").textContent)];
    const correction = { turns: history(turns), at, [form.elements.kind.value]: $("#correction").value };
    $("#repair-submit").disabled = true;
    try {
      const answer = await call(save ? "teach" : "try", correction);
      if (save) {
        dialog.close();
        onSaved(answer);
      } else if (edit === edits) {
        $("#repair-mended").textContent = answer.text;
        $("#repair-submit").textContent = "Save as an example";
      }
    } catch (error) {
      $("#repair-error").textContent = error.message;
    } finally {
      $("#repair-submit").disabled = false;
    }
  };
  dialog.showModal();
}

function startTrial() {
  edits++;
  $("#repair-hint").textContent = HINTS[form.elements.kind.value];
  $("#repair-mended").textContent = $("#repair-error").textContent = "";
  $("#repair-submit").textContent = "Try it";
}

form.oninput = startTrial;
$("#repair-cancel").onclick = () => dialog.close();
