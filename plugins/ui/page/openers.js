// Finds the control that opens a modal. A click may change data, so a guess needs a sign that it only opens something.

const BUTTONS = ":is(button, a[href], input[type=button], [role=button]):not(:disabled, [command=close], [command=request-close])";
const MAX_GUESSES = 8;
const ACTS = /\b(delete|remove|destroy|erase|discard|clear|reset|revoke|cancel|close|dismiss|pay|buy|purchase|order|send|submit|save|confirm|approve|publish|deploy|open in|(sign|log) ?out)\b/i;
const FILLER = new Set(["the", "and", "for", "you", "your", "this", "with", "new"]);

const buttons = () => all(BUTTONS).filter((element) => visible(element) && !under(element, `${DIALOGS}, [inert]`));
const wordsOf = (text) => (text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase().match(/\p{L}{3,}/gu) ?? []).filter((word) => !FILLER.has(word));
const labelOf = (element) => collapse(`${attribute(element, "aria-label") ?? ""} ${element.textContent} ${element.value ?? ""}`);

// declaredOpener returns the control that names a dialog as the standards have it.
function declaredOpener(dialog) {
  const id = attribute(dialog, "id");
  return buttons().find((element) => id && `${attribute(element, "aria-controls")} ${attribute(element, "commandfor")}`.split(/\s+/).includes(id));
}

function titleOf(dialog) {
  const heading = dialog.getRootNode().getElementById(attribute(dialog, "aria-labelledby")) ?? dialog.querySelector("h1, h2, h3, h4, h5");
  return `${attribute(dialog, "aria-label") ?? ""} ${heading?.textContent ?? ""} ${attribute(dialog, "id") ?? ""}`;
}

// likelihood is 0 for a control that must not be tried. Some say that they open a dialog which is not yet in the DOM.
function likelihood(element, hidden) {
  const leaves = element.matches("a[href]") && !/^(#|javascript:)/.test(attribute(element, "href"));
  if (leaves || element.form && element.type !== "button") return 0;
  const values = [...element.attributes].filter(({ name }) => /^(data-|href$|onclick$)/.test(name)).flatMap(({ value }) => value.split(/[^\w-]+/));
  if (element.matches("[aria-haspopup=dialog], [data-toggle=modal], [data-bs-toggle=modal]")) return 3;
  if (hidden.some((dialog) => attribute(dialog, "id")?.length > 2 && values.includes(attribute(dialog, "id")))) return 3;
  if (hidden.length === 0 || ACTS.test(labelOf(element))) return 0;
  const words = wordsOf(`${labelOf(element)} ${attribute(element, "id") ?? ""}`);
  if (hidden.some((dialog) => wordsOf(titleOf(dialog)).some((word) => words.includes(word)))) return 2;
  const hints = wordsOf(`${element.getAttributeNames().join(" ")} ${attribute(element, "class") ?? ""}`).concat(words);
  return Number(hints.some((word) => ["open", "modal", "dialog"].includes(word)) || /(…|\.\.\.)$/.test(labelOf(element)) || element.matches("[aria-haspopup=true]"));
}

// likelyOpeners returns the likeliest first, and one of those that are alike, as the rows of a table have.
function likelyOpeners(hidden) {
  const kinds = new Map(buttons().reverse().map((element) => [element.cloneNode(false).outerHTML + labelOf(element), element]));
  return [...kinds.values()].reverse().map((element) => ({ element, rank: likelihood(element, hidden) }))
    .filter(({ rank }) => rank > 0).sort((a, b) => b.rank - a.rank);
}

function hittable(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return within(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2), element);
}

// activate clicks a control, or uses the keyboard if the click would land on something else.
async function activate(control) {
  control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  if (hittable(control)) {
    const { x, y, width, height } = control.getBoundingClientRect();
    await browser.click(x + width / 2, y + height / 2);
  } else {
    control.focus();
    if (focused() === control) await browser.press("Enter");
  }
}
