// The one class of error that the library throws, and the wording of a bad argument.

/** What kind of mistake a {@link HitpolyError} reports. */
export type ErrorCode =
  | 'NOT_INITIALIZED'
  | 'LOAD_FAILED'
  | 'INVALID_ARGUMENT'
  | 'INVALID_SHAPE'
  | 'INVALID_FILE'
  | 'REMOVED'
  | 'FREED'
  | 'UNSUPPORTED'
  | 'LIMIT';

/** Where a polygon crosses itself. */
export interface Crossing {
  x: number;
  y: number;
  /** Ring 0 is the outline and the rest are its holes. Edge `index` runs from that point to the next. */
  edges: [{ ring: number; index: number }, { ring: number; index: number }];
}

/** Thrown for every mistake. The call that threw has changed nothing. */
export class HitpolyError extends Error {
  readonly code: ErrorCode;
  /** Present if the mistake is a polygon that crosses itself. */
  declare crossing?: Crossing;
  /**
   * For a mistake that wasm found: its key in messages.ts. `values` has the message's numbers by name.
   * @internal
   */
  declare key?: string;
  /** @internal */
  declare values?: Record<string, unknown>;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.name = 'HitpolyError';
    this.code = code;
  }
}

// Each build, such as `hitpoly` and `hitpoly/js`, has a copy of this class, so `instanceof` goes by name. It
// is not a static method: Cocos Creator would compile that to an assignment, which throws.
Object.defineProperty(HitpolyError, Symbol.hasInstance, {
  value(this: unknown, value: unknown): boolean {
    if (this !== HitpolyError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return (value as Error | null | undefined)?.name === 'HitpolyError';
  },
});

const LONGEST_QUOTE = 60;

/** Names a value for a message, without running any of the game's code. */
export function describe(value: unknown): string {
  if (typeof value === 'string') {
    return `the string "${value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value}"`;
  }
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value === 'function' || typeof value === 'symbol' || typeof value === 'bigint') {
    return `a ${typeof value}`;
  }
  return String(value);
}

/** The error for an argument that is not what `expected` describes. */
export function invalidArgument(name: string, value: unknown, expected: string): HitpolyError {
  return new HitpolyError('INVALID_ARGUMENT', `${name} is ${describe(value)}: pass ${expected}.`);
}

/** The error for a piece of a shape that is not what `remedy` asks for. */
export function malformedShape(name: string, value: unknown, remedy: string): HitpolyError {
  return new HitpolyError('INVALID_SHAPE', `${name} is ${describe(value)}: ${remedy}.`);
}
