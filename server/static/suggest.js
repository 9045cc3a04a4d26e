// Suggestions for every input[data-suggest], as an ARIA combobox. The attribute may list the types to suggest.
// A choice fires a cancelable "suggestion" event on the input, and then leads to the entity's page.

const ENDPOINT = new URL("../api/suggest", import.meta.url);
const PAUSE_MS = 120;

const list = Object.assign(document.createElement("ul"), { id: "suggestions", className: "suggestions", role: "listbox" });
let input = null;
let suggestions = [];
let active = -1;
let timer = 0;
let asking = new AbortController();

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function option(suggestion, place) {
  const note = element("span", "note", element("span", "kind", suggestion.type_name), suggestion.detail);
  const row = element("li", `is-${suggestion.type}`, element("span", "", suggestion.label), note);
  row.addEventListener("click", () => choose(suggestion));
  return Object.assign(row, { id: `suggestion-${place}`, role: "option" });
}

function show(found) {
  suggestions = found;
  list.replaceChildren(...found.map(option));
  list.hidden = !found.length;
  input.ariaExpanded = String(!list.hidden);
  const box = input.getBoundingClientRect();
  list.style.top = `${box.bottom + scrollY + 4}px`;
  list.style.left = `${box.left + scrollX}px`;
  list.style.width = `${box.width}px`;
  activate(-1);
}

function close() {
  clearTimeout(timer);
  asking.abort();
  show([]);
}

function activate(place) {
  active = place;
  [...list.children].forEach((row, index) => (row.ariaSelected = String(index === place)));
  input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
  list.children[place]?.scrollIntoView({ block: "nearest" });
}

function choose(suggestion) {
  close();
  const event = new CustomEvent("suggestion", { detail: suggestion, bubbles: true, cancelable: true });
  if (input.dispatchEvent(event)) location.assign(suggestion.href);
}

async function ask() {
  asking.abort();
  asking = new AbortController();
  const parameters = new URLSearchParams({ q: input.value.slice(0, 200), type: input.dataset.suggest });
  const language = new URLSearchParams(location.search).get("lang");
  if (language) parameters.set("lang", language);
  try {
    const response = await fetch(`${ENDPOINT}?${parameters}`, { signal: asking.signal });
    show(response.ok ? (await response.json()).suggestions : []);
  } catch {
    // Overtaken by the next key, or offline. The form itself works without suggestions.
  }
}

function adopt(target) {
  if (target !== input && target.matches?.("input[data-suggest]")) {
    input = Object.assign(target, { role: "combobox", ariaAutoComplete: "list", autocomplete: "off" });
    input.setAttribute("aria-controls", list.id);
    list.ariaLabel = input.ariaLabel;
    document.body.append(list);
    close();
  }
  return target === input;
}

function typed(event) {
  // Pinyin that is still being composed is not the query yet.
  if (!adopt(event.target) || event.isComposing) return;
  activate(-1);
  clearTimeout(timer);
  if (input.value.trim()) timer = setTimeout(ask, PAUSE_MS);
  else close();
}

function pressed(event) {
  if (event.target !== input || event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  // The place before the first stands for the text as typed.
  const places = suggestions.length + 1;
  if (step && list.hidden) ask();
  else if (step) activate(((active + 1 + step + places) % places) - 1);
  else if (event.key === "Enter" && active >= 0) choose(suggestions[active]);
  else if (event.key === "Escape" && !list.hidden) close();
  else return;
  event.preventDefault();
}

document.addEventListener("focusin", (event) => adopt(event.target));
document.addEventListener("focusout", (event) => event.target === input && close());
document.addEventListener("input", typed);
document.addEventListener("compositionend", typed);
document.addEventListener("keydown", pressed, { capture: true });
// The input keeps the focus, or the list would close before the click.
list.addEventListener("mousedown", (event) => event.preventDefault());
