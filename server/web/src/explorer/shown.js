import { isWork, word } from "./site.js";
import { LINEAGE } from "./view.js";

const NOTHING = { nodes: [], edges: [], left_out: {}, routes: [] };

/** A network with what its view makes of it. Two with the same `subject` keep the places of their common nodes. */
export function shownFor(answer, view) {
  const network = answer ?? NOTHING;
  const { nodes, routes } = network;
  const centre = view.uri ? nodes[0] : undefined;
  const goal = view.to ? (routes[0]?.length === 1 ? centre : nodes[1]) : undefined;
  const ends = [centre, goal].filter(Boolean);
  const steps = routes.length ? routes : [ends.map((node) => node.uri)];
  const isLineage = centre?.type === "method" && !goal && view.relation === LINEAGE.relation;
  return {
    network,
    centre,
    goal,
    title: view.uri ? ends.map((node) => node.label).join(" ↔ ") : word("overview"),
    subject: JSON.stringify({ ...view, open: null, selected: null }),
    anchors: ends.map((node) => node.uri),
    isLineage,
    columns: goal ? steps[0].map((_, n) => [...new Set(steps.map((route) => route[n]))]) : isLineage && byYear(network),
    source: nodes.find((node) => node.uri.endsWith(view.open.at(-1)))?.uri,
  };
}

/** A method stands just after the first of the works that lead to it, or before them all if none proposed it. */
function byYear({ nodes, edges }) {
  const years = new Map(nodes.filter(isWork).map((work) => [work.uri, work.year ?? Infinity]));
  const timeOf = (node) => {
    if (isWork(node)) return years.get(node.uri);
    const own = edges.filter((edge) => edge.target === node.uri);
    const proposals = own.filter((edge) => edge.relation === "proposes");
    const first = Math.min(...(proposals.length ? proposals : own).map((edge) => years.get(edge.source)));
    return first + (proposals.length ? 0.25 : -0.25);
  };
  const times = nodes.map(timeOf);
  return [...new Set(times)].sort((a, b) => a - b).map((time) => nodes.filter((_, n) => times[n] === time).map((node) => node.uri));
}
