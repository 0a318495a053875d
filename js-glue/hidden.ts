// The objects that games hold are thin, and keep all that changes in an inner one. So a game may freeze them,
// wrap them in a Proxy, clone them or save them, and neither reach nor break their world.

/** Adds a property that JSON, `structuredClone` and a spread leave out. */
export function hide(target: object, key: string, value: unknown): void {
  // A Proxy may give something else for it only if it can be changed.
  Object.defineProperty(target, key, { value, writable: true });
}

/** Vue wraps only what calls itself a plain object or a collection, so it leaves these as they are. */
export function keepUnwrapped(type: { prototype: object }, name: string): void {
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: name });
}
