// Hides the glue's own state from the game.
//
// The objects that games hold are thin, and keep all that changes in an inner one. So a game may freeze them,
// wrap them in a Proxy, clone them or save them, and neither reach nor break their world.

/** Adds a property that JSON, `structuredClone` and a spread leave out. */
export function defineHidden(target: object, key: string, value: unknown): void {
  // A Proxy is allowed to wrap the value only if the property is writable.
  Object.defineProperty(target, key, { value, writable: true });
}

/** Keeps Vue's `reactive` from wrapping a class's instances. Vue goes by `Symbol.toStringTag`. */
export function exemptFromVue(type: { prototype: object }, name: string): void {
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: name });
}
