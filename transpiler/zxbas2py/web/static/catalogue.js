// A site's index: searching and filtering its cards. The address holds the form's values.

import { find } from "#dom.js";

const form = find(document, "form", HTMLFormElement);
const fields = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
const cards = [...find(document, ".cards", HTMLElement).querySelectorAll("li")];

/** @param {string} text */
function folded(text) {
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}\p{Pd}\s_']/gu, "");
}

function filter() {
  const wanted = new URLSearchParams(fields.filter((f) => f.value).map((f) => [f.name, f.value]));
  const words = (wanted.get("words") ?? "").split(/\s+/).map(folded);
  for (const card of cards) {
    const text = folded(card.dataset.words ?? "");
    card.hidden =
      !words.every((word) => text.includes(word)) ||
      ["machine", "verdict"].some((name) => ![card.dataset[name], null].includes(wanted.get(name)));
    for (const link of card.querySelectorAll("a")) link.search = `${wanted}`; // for the way back
  }
  const shown = cards.filter((card) => !card.hidden).length;
  const total = cards.length === 1 ? "1 program" : `${cards.length} programs`;
  find(document, ".count", HTMLElement).textContent =
    shown === cards.length ? total : `${shown} of ${total}`;
  history.replaceState(null, "", wanted.size ? `?${wanted}` : location.pathname);
}

for (const field of fields)
  field.value = new URLSearchParams(location.search).get(field.name) ?? "";
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
filter();
