// Other people's files (real sprites, Photoshop documents, JTS's cases), kept beside the checkout.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/run.mjs';

const folder = join(root, '../shared/data');

export const dataPath = (...parts) => join(folder, ...parts);

export const readDataJson = (...parts) => JSON.parse(readFileSync(dataPath(...parts), 'utf8'));

/** Options for a test that reads the data: `test('name', needsData, () => {})`. */
export const needsData = { skip: !existsSync(folder) && 'the real test data is not on this machine' };
