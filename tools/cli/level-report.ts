// What the command says of a level: its totals, and then what each layer gave.

import { note, someOf } from '../js/messages';
import type { Note } from '../js/messages';
import type { FoundLevel } from '../js/reading';
import type { LevelItem } from '../js/types';
import { inLanguage, t } from './language';

const ROLES = ['solid', 'oneWay', 'sensor'] as const;

const isObject = (item: LevelItem) => item.layer !== undefined;
const layerOf = (item: LevelItem) => item.layer ?? item.name;
const roleOf = ({ options }: LevelItem) => (options.sensor ? 'sensor' : options.oneWay ? 'oneWay' : 'solid');

/** How many tiles or objects an item stands for. */
function countOf(item: LevelItem): number {
  const { shape } = item;
  if (shape.type === 'tiles') return shape.cells.reduce((count, id) => count + Number(id !== 0), 0);
  return shape.type === 'compound' && !isObject(item) ? shape.parts.length : 1;
}

/** Such as "120 solid tiles (dirt, stone), 8 one-way tiles". */
function layerSummary(items: LevelItem[]): string {
  const facts = [false, true].flatMap((areObjects) =>
    ROLES.flatMap((role) => {
      const alike = items.filter((item) => isObject(item) === areObjects && roleOf(item) === role);
      if (alike.length === 0) return [];
      const count = alike.reduce((sum, item) => sum + countOf(item), 0);
      const counted = t(`${role}${areObjects ? 'Objects' : 'Tiles'}`, { count });
      const names = new Set(
        alike.flatMap(({ tiles = {} }) => Object.values(tiles).flatMap(({ name }) => name ?? [])),
      );
      return names.size === 0 ? counted : t('withValueNames', { counted, names: someOf([...names]) });
    }),
  );
  return facts.join(inLanguage(', ', '，'));
}

export function levelSummary({ items }: FoundLevel): string {
  const layers = new Set(items.filter((item) => !isObject(item)).map(layerOf)).size;
  return t('levelSummary', { layers, objects: items.filter(isObject).length });
}

/** A line for each layer that gave something, and then for those that were left out. */
export function layerLines({ items, leftOut }: FoundLevel): string[] {
  const byLayer = new Map<string, LevelItem[]>();
  for (const item of items) {
    if (!byLayer.get(layerOf(item))?.push(item)) byLayer.set(layerOf(item), [item]);
  }
  const gave = [...byLayer].map(([name, own]): Note => note('inLayer', { name, cause: layerSummary(own) }));
  return [...gave, ...leftOut].map(({ key, values }) => `  ${t(key, values)}`);
}
