// The layout of wasm's memory, as src/store and src/wasm define it: a collider's pose, its id, and the longer
// replies. A short reply is read where its call is made.

/** A page of the store keeps each part of a pose in a column, with two doubles for each of 128 colliders. */
const COLUMN = 2 * 128;

/** Offsets from a collider's x, in doubles. Its y follows its x, and its `scaleY` its `scaleX`. */
export const SCALE = COLUMN;
export const ROTATION = 2 * COLUMN;
/** The scale up to which the collider's rotation and scale may be written with no call. */
export const MAX_DIRECT_SCALE = ROTATION + 1;

/** A collider's id is two 32-bit words, and the low bits of the first are its slot. */
export const ID_WORDS = 2;
export const SLOT_MASK = (1 << 21) - 1;

/** In place of a shared shape's handle: the shape that wasm has just built. */
export const PENDING_SHAPE = -1;

/** Offsets within the records of a reply. A record that names a collider starts with its slot. */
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

/** Offsets within the header that comes before a reply's records. */
export const CONTACT_NORMAL = 1;
export const CONTACT_POINT_COUNT = 3;
export const CONTACT_POINTS = 4;
export const BOUNCED_DIRECTION = 2;
export const BOUNCED_WAS_STOPPED = 4;
export const BOUNCED_STUCK_COUNT = 5;
export const BOUNCED_BOUNCES = 6;
export const SLIDE_TOUCHES = 1;
export const WALK_FLOOR_NORMAL = 1;
export const WALK_WALL = 3;
export const WALK_CEILING = 5;
export const WALK_FLOOR_MOTION = 7;
export const WALK_SLIDE = 9;
