// Where things lie in wasm's memory, as src/store and src/wasm lay them out. No other file knows an
// offset.

const COLUMN = 2 * 128;

/** From a collider's x, in doubles. Its y follows its x, and its `scaleY` its `scaleX`. */
export const SCALE = COLUMN;
export const ROTATION = 2 * COLUMN;
/** Up to this scale, its rotation and scale may be written with no call. */
export const ALLOWANCE = ROTATION + 1;

/** An id is two words, and the low bits of the first are its collider's slot. */
export const ID_WORDS = 2;
export const SLOT_MASK = (1 << 21) - 1;

/** Stands for an option that was not given, where that cannot be negative. */
export const NONE = -1;
/** In place of a shared shape's handle: the shape that has just been sent. */
export const DRAFT = -1;

/** Records in replies. Where one names a collider, it starts with the slot. */
export const PART = 1;
export const IMPACT_TIME = 2;
export const IMPACT_POINT = 3;
export const IMPACT_NORMAL = 5;
export const IMPACT_SIZE = 7;
export const TOUCH_NORMAL = 2;
export const TOUCH_SIZE = 4;
export const BOUNCE_POINT = 2;
export const BOUNCE_NORMAL = 4;
export const BOUNCE_POSITION = 6;
export const BOUNCE_SIZE = 8;

/** What comes before the records. */
export const CONTACT_NORMAL = 1;
export const CONTACT_POINTS = 3;
export const BOUNCED_DIRECTION = 2;
export const BOUNCED_BOUNCES = 4;
export const SLIDE_TOUCHES = 1;
export const WALK_FLOOR_NORMAL = 1;
export const WALK_WALL = 3;
export const WALK_CEILING = 5;
export const WALK_SLIDE = 7;
