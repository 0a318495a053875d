// The loader declares the vendor's object for itself. WeChat's own typings must agree with that declaration.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { packageCommand } from '../../scripts/lib/npm.mjs';
import { root } from '../../scripts/lib/run.mjs';
import { folderWith } from '../support/folders.mjs';

test('WXWebAssembly in minigame-api-typings is what the loader expects', () => {
  const folder = folderWith({
    'tsconfig.json': JSON.stringify({
      extends: join(root, 'tsconfig.minigame.json'),
      compilerOptions: { typeRoots: [join(root, 'node_modules')] },
      include: ['check.ts'],
    }),
    'check.ts': `
      import type { VendorLoader } from ${JSON.stringify(join(root, 'js-glue/hosts/minigame'))};
      type Instantiate = (path: string, imports: {}) => Promise<{ exports: object }>;
      const instantiate: Instantiate = WXWebAssembly.instantiate;
      const loader: VendorLoader = { instantiate };
      // @ts-expect-error: it takes no bytes, which also shows that the typings were found
      WXWebAssembly.instantiate(new Uint8Array(8), {});`,
  });
  const { status, stdout } = spawnSync(...packageCommand('tsc', ['-p', folder]), { encoding: 'utf8' });
  assert.equal(status, 0, stdout);
});
