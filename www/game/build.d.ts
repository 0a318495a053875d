// What scripts/build-www.mjs supplies.

/** The output of `hitpoly trace www/sprites/solid`. */
declare module 'traced-outlines' {
  type Ring = [x: number, y: number][];
  export type Traced =
    | { type: 'polygon'; points: Ring; holes?: Ring[] }
    | { type: 'compound'; parts: Traced[] };
  export const shapes: Record<string, Traced & { size: [width: number, height: number] }>;
}

declare const HITPOLY_VERSION: string;
