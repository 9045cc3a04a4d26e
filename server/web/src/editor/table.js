// The results as a table, in place of YASGUI's own. That one needs inline styles, which the page forbids, and its CSV
// files run formulas in Excel.

import { base, prefixes, root, words } from "./setup.js";

const ROWS_AT_ONCE = 100;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const textOf = (term) => term?.value ?? "";

const isNumber = (term) => Boolean(term?.datatype) && Number.isFinite(Number(term.value));

const compare = (one, other) =>
  isNumber(one) && isNumber(other) ? one.value - other.value : textOf(one).localeCompare(textOf(other));

function shown(term) {
  const text = textOf(term);
  if (term?.type !== "uri" || !/^https?:\/\//i.test(text)) return element("span", { lang: term?.["xml:lang"] ?? "" }, text);
  if (text.startsWith(`${base}id/`)) {
    // Straight to the page: the URI's redirect leads to the base's port, which need not be this one.
    const path = text.slice(base.length);
    return element("a", { href: root + path.replace(/^id([^#]*)/, "doc$1.html") }, path);
  }
  const [prefix, namespace] = Object.entries(prefixes).find(([, start]) => text.startsWith(start)) ?? [];
  return element("a", { href: text, rel: "nofollow" }, prefix ? `${prefix}:${text.slice(namespace.length)}` : text);
}

function spreadsheetCell(term) {
  const text = textOf(term);
  return `"${/^\s*[=+\-@]/.test(text) && !isNumber(term) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

export class Table {
  label = words.table;
  priority = 10;
  #yasr;
  #rows;
  #filter = element("input", { type: "search", placeholder: words.filter, ariaLabel: words.filter });

  constructor(yasr) {
    this.#yasr = yasr;
  }

  canHandleResults() {
    return this.#yasr.results?.getVariables()?.length > 0;
  }

  draw() {
    const { results } = this.#yasr;
    // YASGUI's own reading of JSON takes "{{x}}" in a text for a template, and changes it.
    const isJson = results.getType() === "json";
    this.#rows = isJson ? JSON.parse(results.getOriginalResponseAsString()).results.bindings : results.getBindings();
    this.#filter.value = "";
    this.#yasr.pluginControls.append(this.#filter);
    this.#show({ count: ROWS_AT_ONCE });
  }

  destroy() {
    this.#filter.remove();
  }

  download(name) {
    const getData = () => {
      const names = this.#yasr.results.getVariables();
      const rows = this.#rows.map((row) => names.map((one) => spreadsheetCell(row[one])));
      // Without the byte order mark, Excel garbles Chinese.
      return `\ufeff${[names, ...rows].join("\r\n")}\r\n`;
    };
    return { getData, contentType: "text/csv", title: words.download, filename: `${name || "results"}.csv` };
  }

  #show(state) {
    const { results, resultsEl } = this.#yasr;
    const [names, wanted] = [results.getVariables(), this.#filter.value.toLowerCase()];
    const rows = this.#rows.filter((row) => names.some((n) => textOf(row[n]).toLowerCase().includes(wanted)));
    if (state.sortBy) rows.sort((one, other) => state.order * compare(one[state.sortBy], other[state.sortBy]));
    const heading = (name, place) => {
      const order = name === state.sortBy ? state.order : 0;
      const onclick = () => {
        this.#show({ ...state, sortBy: name, order: -order || 1 });
        resultsEl.querySelectorAll("th button")[place].focus();
      };
      return element("th", { ariaSort: ["descending", null, "ascending"][order + 1] }, element("button", { onclick }, name));
    };
    const line = (row) => element("tr", {}, ...names.map((name) => element("td", {}, shown(row[name]))));
    const head = element("thead", {}, element("tr", {}, ...names.map(heading)));
    resultsEl.replaceChildren(element("table", {}, head, element("tbody", {}, ...rows.slice(0, state.count).map(line))));
    const onclick = () => this.#show({ ...state, count: state.count * 3 });
    if (rows.length > state.count) resultsEl.append(element("button", { className: "quiet", onclick }, words.more));
    this.#filter.oninput = () => this.#show(state);
  }
}
