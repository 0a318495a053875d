// Kinds of file that makers have and that are not read: what each is, and what to export instead.

import { note } from './messages';
import type { Key, Note } from './messages';

type Row = readonly [message: Key, name: string, content: RegExp | undefined, endings?: string];

/** By how their first bytes read in Latin-1, or by their ending. */
const BINARY: readonly Row[] = [
  ['otherPicture', 'GIF', /^GIF8[79]a/, 'gif'],
  ['otherPicture', 'BMP', /^BM.{4}\0{4}/s, 'bmp'],
  ['otherPicture', 'TIFF', /^(II\*\0|MM\0\*)/, 'tif tiff'],
  ['otherPicture', 'AVIF', /^.{4}ftypavi[fs]/s, 'avif'],
  ['otherPicture', 'HEIC', /^.{4}ftyp(hei[cx]|mif1)/s],
  ['otherPicture', 'QOI', /^qoif/],
  ['otherPicture', 'TGA', undefined, 'tga'],
  ['otherPicture', 'ICO', undefined, 'ico'],
  ['otherPicture', 'JPEG XL', undefined, 'jxl'],
  ['texture', 'KTX', /^\xabKTX/],
  ['texture', 'PVR', /^(PVR[^ -~]|CCZ[!p])/, 'pvr ccz'],
  ['texture', 'ETC', /^PKM [12]0/],
  ['texture', 'ASTC', /^.\xab\xa1\\/s],
  ['texture', 'DDS', /^DDS \|/],
  ['paintingFile', 'Aseprite', undefined, 'ase aseprite'],
  ['paintingFile', 'GIMP', /^gimp xcf/],
  ['paintingFile', 'Krita', undefined, 'kra'],
  ['paintingFile', 'Clip Studio', /^CSFCHUNK/],
  ['paintingFile', 'Adobe Animate', undefined, 'fla swf'],
  ['projectFile', 'PhysicsEditor', /^PYED/, 'pes'],
  ['vectorFile', 'PDF / EPS / Illustrator', /^(%PDF|%!PS)/],
  ['vectorFile', 'Figma / Sketch / CorelDRAW', undefined, 'fig sketch cdr'],
  ['animationFile', 'Spine', undefined, 'skel spine'],
  ['animationFile', 'DragonBones', /^DBDT/, 'dbproj'],
  ['noArt', 'MP3 / Ogg / WAV', /^(ID3[^ -~]|OggS|RIFF.{4}WAVE)/s],
  ['noArt', 'MP4', /^.{4}ftyp(isom|mp4|M4A|qt)/s],
  ['noArt', 'TTF / WOFF', /^(wOF[F2]|OTTO\0)/, 'ttf'],
  ['noArt', 'glTF / FBX', /^(glTF|Kaydara FBX)/, 'gltf'],
  ['gzipped', '', /^[^ -\xff]\x8b/],
  ['archive', '', /^(PK[^ -~]{2}|\xd0\xcf.\xe0|Rar![^ -~]|7z\xbc\xaf)/s],
  ['lfsPointer', '', /^version https:\/\/git-lfs/],
];

/** These are tried only on text that is no list of points. */
const TEXT: readonly Row[] = [
  ['tiledPart', '', /"type"\s*:\s*"(tileset|template|world)"|"tilecount"/, 'tsj tj world tiled-project'],
  ['animationFile', 'Spine', /"skeleton"\s*:\s*\{[^{}]*"spine"/],
  ['animationFile', 'DragonBones', /"armature"\s*:\s*\[/],
  ['animationFile', 'Lottie', /"fr"\s*:\s*[\d.]+\s*,\s*"ip"/],
  ['engineFile', 'Cocos Creator', /"__type__"\s*:\s*"cc\.(?!Vec)|"subMetas"/, 'fire anim'],
  ['engineFile', 'LayaAir', /"_\$ver"/, 'ls lh'],
  ['engineFile', 'Unity', /^%YAML|^fileFormatVersion:/],
  ['engineFile', 'Godot', /^\[gd_(scene|resource)/],
  ['otherMap', 'Ogmo', /"ogmoVersion"/],
  ['otherAtlas', 'Unity', undefined, 'tpsheet'],
  ['otherAtlas', 'CreateJS', /"images"\s*:\s*\[[^\]]*\]\s*,\s*"frames"/],
  ['otherAtlas', 'CSS', /background-position|background:\s*url/],
  ['noArt', 'BMFont', /^info face=/],
];

/** By the outermost element. */
const XML: readonly Row[] = [
  ['projectFile', 'TexturePacker', undefined, 'tps'],
  ['otherBodies', '', /^bodydef$/],
  ['otherPlist', '', /^plist$/],
  ['tiledPart', '', /^(tileset|template)$/],
  ['webPage', '', /^(html|head|body)$/i],
  ['otherAtlas', 'XML', /atlas|sheet/i],
  ['animationFile', 'Spriter', /^spriter_data$/],
  ['noArt', 'BMFont', /^font$/],
];

function find(rows: readonly Row[], content: string, ending: string): Note | undefined {
  const row = rows.find(
    ([, , pattern, endings]) => pattern?.test(content) || endings?.split(' ').includes(ending),
  );
  return row && note(row[0], { name: row[1] });
}

export const otherBinary = (start: string, ending: string) => find(BINARY, start, ending);

export const otherText = (text: string, ending: string) => find(TEXT, text, ending);

export function otherXml(root: string | undefined, ending: string): Note {
  return (
    find(XML, root ?? '', ending) ?? note('otherText', { name: root ? `<${root.slice(0, 60)}> XML` : 'XML' })
  );
}
