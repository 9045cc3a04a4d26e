// Turns the plain SPARQL form into YASGUI, for this site's endpoint alone.

import Yasgui from "@zazuko/yasgui";
import "@zazuko/yasgui/build/yasgui.min.css";

import { completeOwnTerms } from "./completion.js";
import "./editor.css";
import { endpoint, prefixes, words } from "./setup.js";
import { Table } from "./table.js";

const container = document.getElementById("editor");
const form = document.getElementById("plain-form");
const answer = document.getElementById("answer");

completeOwnTerms();
Yasgui.Yasr.registerPlugin("table", Table);
Yasgui.Yasqe.defaults.editorHeight = "24rem";
Yasgui.defaults.endpointCatalogueOptions.getData = () => [];

const yasgui = new Yasgui(container, {
  // An address could otherwise name another endpoint, and send its visitor's queries there.
  populateFromUrl: false,
  requestConfig: { endpoint: () => new URL(endpoint, location).href },
  persistenceId: `wenmai${endpoint}`,
  copyEndpointOnNewTab: false,
  autoAddOnInit: false,
  autofocus: false,
  tabName: words.query,
  yasqe: { value: withPrefixes(form.elements.query.value) },
  // A kept answer would outlive the snapshot that gave it.
  yasr: { maxPersistentResponseSize: 0 },
});

/** The endpoint knows our prefixes undeclared, but the editor, and any other endpoint, does not. */
function withPrefixes(query) {
  const isMissing = (prefix) =>
    new RegExp(`(?<![\\w?$:-])${prefix}:`).test(query) && !new RegExp(`prefix\\s+${prefix}:`, "i").test(query);
  const declare = (prefix) => `PREFIX ${prefix}: <${prefixes[prefix]}>\n`;
  return Object.keys(prefixes).filter(isMissing).map(declare).join("") + query;
}

/** In a tab of its own, so that nothing the visitor wrote is lost. */
function open(query, name) {
  const value = withPrefixes(query);
  const saved = yasgui.persistentConfig;
  const same = saved.getTabs().find((id) => saved.getTab(id).yasqe.value === value);
  if (same) yasgui.selectTabId(same);
  else yasgui.addTab(true, { name: yasgui.createTabName(name), yasqe: { value } });
  return yasgui.getTab();
}

Yasgui.Tab.prototype.getShareableLink = function () {
  return new URL(`${endpoint}?${new URLSearchParams({ query: this.getQuery() })}`, location).href;
};

form.replaceWith(Object.assign(document.createElement("p"), { className: "note", textContent: words.keys }));
if (answer || !yasgui.getTab()) open(form.elements.query.value);

// The page came with the answer to the query in its address, which stands until there is another.
for (const event of ["query", "tabSelect", "tabAdd"]) yasgui.on(event, () => answer?.remove());

document.querySelector(".examples")?.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const tab = open(new URL(link.href).searchParams.get("query"), link.dataset.name);
  container.scrollIntoView({ block: "nearest" });
  // The editor shows a failure itself.
  tab.query().catch(() => {});
});
