export const $ = (selector) => document.querySelector(selector);

/** Strings among the children become text nodes, so a cell or a message is never read as markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** Rejects with a message that is fit to show. */
export async function call(name, body = {}) {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server has stopped. Run hmn chat --web again.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export function report(text, isError = false) {
  Object.assign($("#status"), { textContent: text, className: isError ? "error" : "" });
}

/** All that the server needs of the turns so far. It keeps no conversation itself. */
export const history = (turns) => turns.map(({ said, text, metadata }) => ({ said, text, metadata }));
