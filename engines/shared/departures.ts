// Counts the times that a node leaves play. A pool can take a sprite and give it back between two calls of
// `sync`, which would otherwise see no change.

/** The counts for one node. They refer to no world, so an engine's listeners keep none alive. */
export class Departures {
  deactivations = 0;
  /** Removals from its parent. Engines report a change of parent in the same way. */
  removals = 0;
}

const byNode = new WeakMap<object, Departures>();

/** Each node is watched once, however many worlds follow it. */
export function departuresOf<Node extends object>(
  node: Node,
  watch: (node: Node, departures: Departures) => void,
): Departures {
  let departures = byNode.get(node);
  if (!departures) {
    departures = new Departures();
    byNode.set(node, departures);
    watch(node, departures);
  }
  return departures;
}

/** For engines with no event for `active`: counts each call of the method that leaves the node inactive. */
export function watchDeactivation(node: { active: boolean }, method: string, departures: Departures): void {
  const original = (node as Record<string, unknown>)[method];
  if (typeof original !== 'function') return;
  const value = (...args: unknown[]): unknown => {
    const result: unknown = original.apply(node, args);
    if (!node.active) departures.deactivations++;
    return result;
  };
  Object.defineProperty(node, method, { value, writable: true, configurable: true });
}
