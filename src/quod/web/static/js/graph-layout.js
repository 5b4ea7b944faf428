// Lays a trace out as rows, with its dependencies on parallel tracks beside them.

/** Each step comes after all that it needs, and a chain of steps is kept together. */
function inOrder(trace, followers) {
  const known = new Set(trace.map((step) => step.id));
  const placed = new Set();
  const rows = [];
  const place = (step) => {
    if (placed.has(step.id) || step.needs.some((id) => known.has(id) && !placed.has(id))) return;
    placed.add(step.id);
    rows.push(step);
    followers(step).forEach(place);
  };
  trace.forEach(place);
  return rows;
}

export const followersIn = (trace) => (step) =>
  trace.filter((other) => other.needs.includes(step.id));

/** Nodes are `{step, row, track}`; an edge runs down its own `track` between two of them. */
export function layOut(trace) {
  const followers = followersIn(trace);
  const tracks = []; // the edge under way on each
  const free = () => (tracks.includes(null) ? tracks.indexOf(null) : tracks.length);
  const edges = [];
  const nodes = inOrder(trace, followers).map((step, row) => {
    const arriving = tracks.filter((edge) => edge?.target === step.id);
    const node = { step, row, track: arriving[0]?.track ?? free() };
    for (const edge of arriving) {
      edges.push({ ...edge, to: node });
      tracks[edge.track] = null;
    }
    followers(step).forEach((follower, place) => {
      const track = place ? free() : node.track;
      tracks[track] = { from: node, target: follower.id, track };
    });
    return node;
  });
  return { nodes, edges, tracks: Math.max(tracks.length, ...nodes.map((node) => node.track + 1)) };
}
