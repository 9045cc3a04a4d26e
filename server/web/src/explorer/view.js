// The view lives in the address, so that reloading, sharing and the Back button all work.

import { computed, shallowRef } from "vue";

import { pathOf, queryOf, types } from "./site.js";

export const NO_FILTERS = { type: "", relation: "", year: "" };
export const LINEAGE = { type: "paper,method", relation: "proposes,improves,applies", hops: 2, limit: 40 };

// Nearly any two things meet in "Medicine" or a large journal, which says nothing about them.
const CONNECTING_TYPES = types.filter((type) => !["keyword", "venue", "institution"].includes(type)).join();

function read() {
  const given = new URLSearchParams(location.search);
  const listed = (name) => given.getAll(name).join();
  return {
    ...Object.fromEntries(["uri", "to", "year", "hops", "limit", "selected"].map((name) => [name, given.get(name)])),
    open: given.getAll("open"),
    type: listed("type"),
    relation: listed("relation"),
  };
}

export const view = shallowRef(read());
/** The node whose row in a list has the pointer or the focus. */
export const pointedAt = shallowRef(null);
export const isFiltered = computed(() => Object.keys(NO_FILTERS).some((name) => view.value[name]));
export const limit = computed(() => Number(view.value.limit) || (view.value.uri ? 50 : 80));

addEventListener("popstate", () => (view.value = read()));

export function change(changes, record = "pushState") {
  history[record](null, "", location.pathname + queryOf({ ...view.value, ...changes }));
  view.value = read();
  for (const link of document.querySelectorAll(".site-header a[hreflang]")) {
    const address = new URL(location);
    address.searchParams.set("lang", link.hreflang);
    link.href = address;
  }
}

export const select = (path) => change({ selected: path }, "replaceState");

export const expand = (path) => change({ open: [...view.value.open, path], selected: path });

export const fold = (path) => change({ open: view.value.open.filter((opened) => opened !== path) });

const AFRESH = { to: "", open: [], selected: "" };

/** The filters that the visitor chose stay; those that came with a connection or a lineage do not. */
export function centreOn(path) {
  const { uri, to, relation } = view.value;
  const keepsFilters = path && uri && !to && relation !== LINEAGE.relation;
  change({ ...AFRESH, uri: path, ...(!keepsFilters && { type: "", relation: "", hops: "", limit: "" }) });
}

/** Selects what is in the network, and centres on what is not. */
export const goTo = (uri, { nodes }) => (nodes.some((node) => node.uri === uri) ? select : centreOn)(pathOf(uri));

export const connect = (from, to) => change({ ...AFRESH, ...NO_FILTERS, uri: from, to, type: CONNECTING_TYPES });

export const traceLineage = (path) => change({ ...AFRESH, ...LINEAGE, uri: path });

/** The address of the view's data. */
export function networkQuery(format) {
  return `api/network${queryOf({ ...view.value, selected: "", limit: limit.value, format })}`;
}
