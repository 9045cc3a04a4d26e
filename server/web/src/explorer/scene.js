// A network as bodies and links with sizes and places; nothing here depends on colours or the camera.

import { labelOf } from "./labels.js";
import { arrange, extend, lineUp } from "./layout.js";
import { isWork } from "./site.js";

const PULLS = { keyword: 0.4, venue: 0.5, institution: 0.4, shares: 0.6 };
const BACKBONE_LINKS = 2;
const FEW_LINKS = 150;
const MANY_LINKS = 800;
// With no more nodes than this, there is room for titles.
const FEW_NODES = 22;

/**
 * `anchors` are the URIs that the view is about. `columns` give places outright. With an `earlier` scene, its bodies
 * stay where they were, and new ones gather around `source`.
 */
export function sceneOf(network, { frame, anchors, columns, earlier, source }) {
  const bodies = bodiesOf(network.nodes, anchors);
  const links = linksOf(network, anchors, Boolean(columns) || anchors.length === 0);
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

/**
 * A link to something that most nodes are linked to says little. Each node's most telling links make the backbone,
 * which shapes the layout and is drawn plainly; the rest stay faint or hidden until one of their ends is pointed at.
 */
function linksOf({ nodes, edges }, anchors, isSparse) {
  const endsOf = (edge) => [edge.source, edge.target];
  const degrees = new Map();
  for (const id of edges.flatMap(endsOf)) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  const links = edges.map((edge) => ({
    ...edge,
    id: [edge.source, edge.relation, edge.target].join(" "),
    strength: (PULLS[edge.relation] ?? 1) / Math.sqrt(degrees.get(edge.source) * degrees.get(edge.target)),
  }));
  const wanted = new Map(nodes.map((node) => [node.uri, isWork(node) || node.type === "author" ? BACKBONE_LINKS : 1]));
  // A keyword or a journal has no one paper that it belongs with, so it keeps its link to the centre.
  const isTether = (link) => endsOf(link).every((id) => anchors.includes(id) || wanted.get(id) === 1);
  const inTurn = links.toSorted((one, other) => isTether(other) - isTether(one) || other.strength - one.strength);
  for (const link of inTurn) {
    link.isBackbone = isSparse || endsOf(link).some((id) => wanted.get(id) > 0);
    link.isAlwaysDrawn = link.isBackbone || edges.length < (link.relation in PULLS ? FEW_LINKS : MANY_LINKS);
    for (const id of endsOf(link)) wanted.set(id, wanted.get(id) - 1);
  }
  return links;
}

function bodiesOf(nodes, anchors) {
  const others = nodes.filter((node) => !anchors.includes(node.uri));
  const heaviest = Object.fromEntries(others.toSorted((a, b) => a.weight - b.weight).map((n) => [n.type, n.weight]));
  const years = [...new Set(nodes.map((node) => node.year).filter(Boolean))].sort((a, b) => a - b);
  return nodes.map((node) => {
    const isAnchor = anchors.includes(node.uri);
    const share = Math.sqrt(node.weight / Math.max(heaviest[node.type] ?? 0, 4));
    const largest = anchors.length === 0 ? 27 : isWork(node) ? 22 : 13;
    const fontSize = isAnchor ? 13 : anchors.length ? 11.5 : 11 + Math.round(4 * share);
    const title = labelOf(node.label, fontSize, isAnchor, isWork(node) ? 13 : 10);
    return {
      id: node.uri,
      node,
      isAnchor,
      radius: isAnchor ? 21 : Math.max(largest * share, 5),
      recency: node.year ? (years.indexOf(node.year) + 1) / years.length : 1,
      title,
      label: node.short_name && nodes.length > FEW_NODES ? labelOf(node.short_name, fontSize, isAnchor) : title,
    };
  });
}
