// A network as bodies and links with sizes and places; nothing here depends on colours or the camera.

import { labelOf } from "./labels.js";
import { arrange, extend, lineUp } from "./layout.js";
import { isWork } from "./site.js";

// Lines to what many of the nodes share are drawn faintly and pull weakly, or all would be one knot.
const PULLS = { keyword: 0.35, venue: 0.5, institution: 0.4, shares: 0.5 };

/**
 * `anchors` are the URIs that the view is about. `columns` give places outright. With an `earlier` scene, its bodies
 * stay where they were, and new ones gather around `source`.
 */
export function sceneOf(network, { frame, anchors, columns, earlier, source }) {
  const bodies = bodiesOf(network.nodes, anchors);
  const links = network.edges.map((edge) => ({
    ...edge,
    id: [edge.source, edge.relation, edge.target].join(" "),
    pull: PULLS[edge.relation] ?? 1,
    isSpoke: !columns && (anchors.includes(edge.source) || anchors.includes(edge.target)),
  }));
  const byId = new Map(bodies.map((body) => [body.id, body]));
  for (const { id, x, y } of earlier?.bodies ?? []) Object.assign(byId.get(id) ?? {}, { x, y });
  const hasPlace = (body) => body.x !== undefined;
  if (columns && !bodies.some(hasPlace)) lineUp(bodies, columns, frame);
  if (!bodies.every(hasPlace)) {
    if (bodies.some(hasPlace)) extend(bodies, links, byId.get(source));
    else arrange(bodies, links, frame);
  }
  return { bodies, links, byId, isOverview: anchors.length === 0, isLinedUp: Boolean(columns) };
}

function bodiesOf(nodes, anchors) {
  const others = nodes.filter((node) => !anchors.includes(node.uri));
  const heaviest = Object.fromEntries(others.toSorted((a, b) => a.weight - b.weight).map((n) => [n.type, n.weight]));
  const years = [...new Set(nodes.map((node) => node.year).filter(Boolean))].sort((a, b) => a - b);
  return nodes.map((node) => {
    const isAnchor = anchors.includes(node.uri);
    const share = Math.sqrt(node.weight / Math.max(heaviest[node.type] ?? 0, 4));
    const largest = anchors.length === 0 ? 27 : isWork(node) ? 19 : 12;
    return {
      id: node.uri,
      node,
      isAnchor,
      radius: isAnchor ? 21 : Math.max(largest * share, 5),
      recency: node.year ? (years.indexOf(node.year) + 1) / years.length : 1,
      label: labelOf(node, isAnchor ? 13 : anchors.length ? 11.5 : 11 + Math.round(4 * share), isAnchor),
    };
  });
}
