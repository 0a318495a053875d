// `hitpoly edit`: serves the editor's own files, and nothing else, to this computer alone.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inLanguage } from './language';
import { serve } from './serve.mjs';

/** The browser keeps the editor's work by address, so the port should be the same each time. */
const USUAL_PORT = 7391;

export async function serveEditor(folder: string, port: number | undefined): Promise<void> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new Error(
      inLanguage(
        `The editor is missing from ${folder}: install hitpoly again.`,
        `${folder} 里没有编辑器：请重新安装 hitpoly。`,
      ),
    );
  }
  const { url } = await serve(folder, { port: port ?? USUAL_PORT }).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined) return serve(folder);
    const isTaken = error.code === 'EADDRINUSE';
    const cause = isTaken ? 'is in use' : `cannot be opened (${error.code})`;
    throw new Error(
      inLanguage(
        `Port ${port} ${cause}: give another with --port.`,
        `端口 ${port} ${isTaken ? '已被占用' : `无法打开（${error.code}）`}：请用 --port 换一个。`,
      ),
    );
  });
  console.log(
    inLanguage(
      `Open ${url} in a browser. Ctrl+C stops the editor.`,
      `请在浏览器中打开 ${url} ，按 Ctrl+C 退出。`,
    ),
  );
}
