import { word } from "./site.js";

const NOTHING = { nodes: [], edges: [], left_out: {}, routes: [] };

/** A network with what its view makes of it. Two with the same `subject` keep the places of their common nodes. */
export function shownFor(answer, view) {
  const network = answer ?? NOTHING;
  const { nodes, routes } = network;
  const centre = view.uri ? nodes[0] : undefined;
  const goal = view.to ? (routes[0]?.length === 1 ? centre : nodes[1]) : undefined;
  const ends = [centre, goal].filter(Boolean);
  const steps = routes.length ? routes : [ends.map((node) => node.uri)];
  return {
    network,
    centre,
    goal,
    title: view.uri ? ends.map((node) => node.label).join(" ↔ ") : word("overview"),
    subject: JSON.stringify({ ...view, open: null, selected: null }),
    anchors: ends.map((node) => node.uri),
    columns: goal && steps[0].map((_, n) => [...new Set(steps.map((route) => route[n]))]),
    source: nodes.find((node) => node.uri.endsWith(view.open.at(-1)))?.uri,
  };
}
