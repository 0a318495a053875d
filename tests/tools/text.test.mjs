// Every text format is decoded by one rule, and text that cannot be read is refused, never garbled.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { layer, tmx } from './support/levels.mjs';
import { SHEET, cocosAtlas } from './support/sheets.mjs';
import { tools, workspace } from './support/tools.mjs';

const frame = { frame: { x: 0, y: 0, w: 7, h: 5 } };
const DECLARATION = /^(<\?xml.*?\?>)?/;
const FILES = {
  'a.json': JSON.stringify({ frames: { 石头: frame }, meta: { image: 'sheet.png' } }),
  'b.plist': cocosAtlas(['石头b']),
  'c.atlas': 'sheet.png\nfilter: Linear,Linear\n石头c\nbounds: 0,0,7,5\n',
  'd.xml':
    '<TextureAtlas imagePath="sheet.png">' +
    '<SubTexture name="石头d" x="0" y="0" width="7" height="5"/></TextureAtlas>',
  'e.json': JSON.stringify({ 石头e: [{ filter: {}, shape: [0, 0, 9, 0, 0, 9] }] }),
  'f.csv': '石头\nx,y\n0,0\n9,0\n0,9\n',
  'g.svg': '<svg xmlns="http://www.w3.org/2000/svg"><rect id="石头" width="9" height="9"/></svg>',
  'h.tmx': tmx(`<objectgroup><object template="i.tx"/></objectgroup>${layer('石头')}`),
  'i.tx': '<template><object name="石头i" width="9" height="9"/></template>',
};
const INPUTS = Object.keys(FILES).slice(0, -1);

const declaring = (encoding, text) =>
  text.startsWith('<') ? text.replace(DECLARATION, `<?xml version="1.0" encoding="${encoding}"?>`) : text;
const utf16 = (text) => Buffer.from(`\ufeff${declaring('UTF-16', text)}`, 'utf16le');
/** These four bytes are valid UTF-8 too, for two other letters. */
const gbk = (text) => Buffer.from(declaring('GBK', text).replaceAll('石头', '\xca\xaf\xcd\xb7'), 'latin1');

function traceSaved(t, save) {
  const files = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, save(text)]));
  return workspace(t, { ...files, 'sheet.png': SHEET }).trace(...INPUTS, '-q');
}

test('every format reads the same with a byte order mark, and XML in the encoding that it declares', (t) => {
  const expected = traceSaved(t, (text) => text);
  assert.deepEqual(Object.keys(expected.shapes), ['石头', '石头b', '石头c', '石头d', 'f', 'g', '石头e']);
  assert.deepEqual(expected.levels.h.map(({ name }) => name).sort(), ['石头', '石头i']);
  for (const save of [
    (text) => `\ufeff${text}`,
    utf16,
    (text) => utf16(text).swap16(),
    (text) => (text.startsWith('<') ? gbk(text) : text),
    (text) => declaring('UTF-16', text),
    (text) => (text.startsWith('{') ? `// Exported by a tool\n/* Do not edit. */\n${text}` : text),
  ]) {
    assert.deepEqual(traceSaved(t, save), expected, String(save));
  }
});

test('the functions take bytes in any of those encodings, and text that still declares one', () => {
  const map = tmx(layer('石头'));
  for (const content of [gbk(map), utf16(map), declaring('GBK', map)])
    assert.equal(tools.fromTiled(content)[0].name, '石头');
});

test('other text is refused, with the advice to save it as UTF-8', (t) => {
  const files = {
    'gbk.csv': Buffer.from('\xd6\xf7\xbd\xc7\n0,0\n9,0\n0,9', 'latin1'),
    'gbk.json': Buffer.from(FILES['a.json'].replace('石头', '\xd6\xf7\xbd\xc7'), 'latin1'),
    'unmarked.txt': Buffer.from('0,0\n9,0\n0,9', 'utf16le'),
    'cut.plist': utf16(FILES['b.plist']).subarray(0, -1),
  };
  const { run } = workspace(t, files);
  assert.equal(run('trace', ...Object.keys(files)).stderr.match(/^error: .*save it as UTF-8/gm).length, 4);
  assert.match(run('trace', '.').stderr, /warning: gbk.json: Skipped.*save it as UTF-8/);
});
