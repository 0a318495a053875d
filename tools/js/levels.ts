// Gets the levels out of a Tiled map or an LDtk project.

import * as wasm from 'hitpoly:bindings';
import type { Neighbours } from 'hitpoly:bindings';
import { withObject } from './engine';
import { pngPreview } from './reading';
import type { Reading } from './reading';
import type { LevelItem } from './types';

export function takeLevels(
  editor: 'tiled' | 'ldtk',
  bytes: Uint8Array,
  reading: Reading,
  neighbours: Neighbours,
): void {
  const { layers, curveTolerance, traceTiles, picture } = reading.settings;
  const options = {
    layers,
    tolerance: curveTolerance,
    traceTiles: traceTiles ? picture : undefined,
    project: editor === 'tiled' ? reading.tiledProject?.() : undefined,
  };
  const parse = editor === 'tiled' ? wasm.LevelSet.fromTiled : wasm.LevelSet.fromLdtk;
  withObject(
    () => parse(bytes, neighbours, options),
    (set) => {
      const { levels, warnings } = set.contents();
      levels.forEach(({ name, origin, leftOut }, index) => {
        const items = JSON.parse(set.items(index)) as LevelItem[];
        const preview = () => pngPreview(set.preview(index));
        reading.takeLevel?.({ member: name, origin, leftOut, items, preview });
      });
      warnings.forEach((warning) => reading.warn(warning));
    },
  );
}
