// What only the command says.

export const COMMAND = {
  error: ['error: {cause}', '错误：{cause}'],
  warning: ['warning: {cause}', '警告：{cause}'],
  about: ['{name}: {cause}', '{name}：{cause}'],

  denied: ['Permission is denied.', '没有权限。'],
  isFolder: ['It is a folder, where a file is needed.', '这里需要文件，但它是文件夹。'],
  notFolder: ['Part of the path is a file, where a folder is needed.', '路径中本该是文件夹的一段是文件。'],
  notFile: ['It is not an ordinary file.', '它不是普通文件。'],
  linkLoop: ['It is a link that leads back to itself.', '它是一个指回自身的链接。'],
  diskFull: ['The disk is full.', '磁盘已满。'],
  readOnly: ['The disk is read-only.', '磁盘是只读的。'],
  notWritten: ['Could not write {name}: {cause}', '无法写入 {name}：{cause}'],

  nothingFound: [
    'No PNG, WebP, SVG, PSD, atlas or PhysicsEditor file that can be read is there.',
    '那里没有可读取的 PNG、WebP、SVG、PSD、图集或 PhysicsEditor 文件。',
  ],
  skipped: ['Skipped. {cause}', '已跳过。{cause}'],
  listedAsBlank: ['It is listed as blank, and hits nothing. {cause}', '已记为空白，不参与碰撞。{cause}'],
  excludesNothing: ['No file in the folders fits this pattern.', '文件夹里没有与它匹配的文件。'],
  needsJpegFlag: [
    'In a folder, a JPEG is traced only with --jpeg, as it has no transparency.',
    'JPEG 没有透明度，文件夹里的 JPEG 只有加上 --jpeg 才会描边。',
  ],
  needsLevelsFlag: [
    'In a folder, a map is read only with --levels.',
    '文件夹里的地图只有加上 --levels 才会读取。',
  ],
  nameNotUtf8: [
    'Its name is not UTF-8, as happens when a zip from Windows is unpacked: rename it.',
    '它的名字不是 UTF-8 编码（解压 Windows 的 zip 时常见）：请重命名。',
  ],
  nameTaken: [
    'The name "{name}" is taken by {origin}, and no folder tells the two apart: rename one.',
    '名称“{name}”已被 {origin} 占用，而且无法靠文件夹区分：请给其中一个改名。',
  ],
  namedByPath: [
    '{count} {count:name was|names were} shared, and so {count:has|have} part of the path: {names}',
    '有 {count} 个名称重复，已加上部分路径来区分：{names}',
  ],
  bodiesPreferred: [
    'Bodies from PhysicsEditor take the place of {count} traced {count:outline|outlines}: {names}',
    '有 {count} 个自动描出的轮廓已换成 PhysicsEditor 里的刚体：{names}',
  ],
  capIsForPictures: [
    '--max-points is for pictures: raise --tolerance to give "{name}" fewer points.',
    '--max-points 只对图片有效：要减少“{name}”的点数，请调高 --tolerance。',
  ],

  points: ['{count} {count:point|points}', '{count} 个点'],
  parts: ['{count} parts', '{count} 个部分'],
  holes: ['{count} {count:hole|holes}', '{count} 个洞'],
  circles: ['{count} {count:circle|circles}', '{count} 个圆'],
  fills: ['fills {share}% of {width} × {height}', '占 {width} × {height} 的 {share}%'],
  fillsLittle: ['fills under 1% of {width} × {height}', '占 {width} × {height} 的不到 1%'],
  errorReached: ['error {pixels} px', '误差 {pixels} 像素'],
  levelSummary: [
    '{layers} tile {layers:layer|layers}, {objects} {objects:object|objects}',
    '{layers} 个图块层，{objects} 个对象',
  ],
  editsKept: [
    'Kept {count} that {count:was|were} edited or added by hand: {names}',
    '保留了 {count} 个手工修改或添加的条目：{names}',
  ],
  editsReplaced: [
    'Replaced {count} that {count:was|were} edited by hand: {names}',
    '覆盖了 {count} 个手工修改过的条目：{names}',
  ],
  editsOutdated: [
    'Kept as edited by hand, though the picture or map now gives another outline: {names}. Check ' +
      '{count:it|them} in the editor, or trace again with --force.',
    '以下 {count} 个条目保留了手工修改，但图片或地图现在描出的轮廓已经变了：{names}。' +
      '请在编辑器里检查，或加上 --force 重新描边。',
  ],
  editsMoved: [
    'Renamed {count} edited by hand, to follow {count:its picture|their pictures}: {names}',
    '有 {count} 个手工修改过的条目随图片改了名：{names}',
  ],
  sourcesGone: [
    'Removed {count} that the inputs no longer give: {names}',
    '移除了 {count} 个输入文件里已经没有的条目：{names}',
  ],
  copiedAside: [
    'This file does not record what was edited by hand, so it was copied to {copy} before these were ' +
      'replaced: {names}. To get an edit back, open the copy in the editor.',
    '这个文件没有记录哪些内容是手工修改的，所以先备份为 {copy}，再覆盖了：{names}。' +
      '若要找回修改，请在编辑器里打开备份。',
  ],
  commentsCopiedAside: [
    'Comments are not written again, so the file was copied to {copy}.',
    '注释不会再写回文件，所以已备份为 {copy}。',
  ],
  wroteShapes: ['Wrote {shapes} {shapes:shape|shapes} to {name}.', '已把 {shapes} 个形状写入 {name}。'],
  wroteLevels: [
    'Wrote {shapes} {shapes:shape|shapes} and {levels} {levels:level|levels} to {name}.',
    '已把 {shapes} 个形状和 {levels} 个关卡写入 {name}。',
  ],
  failed: ['{count} {count:error|errors}, so no shapes were written.', '有 {count} 个错误，未输出任何形状。'],
  failedToFile: [
    '{count} {count:error|errors}, so {name} was not written.',
    '有 {count} 个错误，未写入 {name}。',
  ],

  seeHelp: ['hitpoly --help lists the commands and flags.', 'hitpoly --help 会列出所有命令和参数。'],
  noCommand: [
    '"{name}" is not a command. To outline a file, use: hitpoly trace FILE',
    '“{name}”不是命令。要生成轮廓，请使用：hitpoly trace 文件',
  ],
  noFlag: ['{command} has no flag {flag}.', '{command} 没有 {flag} 这个参数。'],
  noFlagButLike: [
    '{command} has no flag {flag}. Did you mean --{meant}?',
    '{command} 没有 {flag} 这个参数。是不是想用 --{meant}？',
  ],
  takesNoValue: ['{flag} takes no value.', '{flag} 后面不带值。'],
  needsValue: ['{flag} needs a value.', '{flag} 需要一个值。'],
  badValue: ['--{flag} is "{text}": give {expected}.', '--{flag} 的值是“{text}”：请给出{expected}。'],
  wholeFrom: ['a whole number of {least} or more', '不小于 {least} 的整数'],
  wholeBetween: ['a whole number from {least} to {most}', '从 {least} 到 {most} 的整数'],
  distance: ['a distance in pixels, 0 or more', '以像素计、不小于 0 的距离'],
  area: ['an area in square pixels, 0 or more', '以平方像素计、不小于 0 的面积'],
  cellSize: ["a cell's width and height in pixels, as in 96x128", '格子的宽和高（像素），例如 96x128'],
  languageCode: ['en or zh', '语言代码 en 或 zh'],
  needsInput: ['trace needs a file or a folder.', 'trace 需要一个文件或文件夹。'],
  needsGrid: ['--margin and --spacing need --grid.', '--margin 和 --spacing 要和 --grid 一起使用。'],
  outIsPicture: [
    '--out is "{name}", the name of a picture: give one that ends in .json, .js or .ts.',
    '--out 的值“{name}”是图片的文件名：请使用以 .json、.js 或 .ts 结尾的名字。',
  ],
  outIsInput: [
    '--out is "{name}", which is also an input: give another name.',
    '--out 的值“{name}”同时也是输入文件：请换一个名字。',
  ],
  outRefused: [
    '--out is "{name}", which was left as it is. {cause}',
    '--out 指定的“{name}”未被改动。{cause}',
  ],
  outIsOther: ['It is not a shapes file: give another name.', '它不是形状文件：请换一个名字。'],
  outHasCode: [
    'It holds code besides the shapes: move that code to another file, or give another name.',
    '它除了形状还包含其他代码：请把这些代码移到别的文件，或换一个名字。',
  ],
  outIsDamaged: [
    'It is a shapes file that is damaged, perhaps by a merge: mend it, or delete it to start afresh.',
    '这个形状文件已损坏（可能是合并冲突）：请修复它，或删除后重新生成。',
  ],
  outIsNewer: [
    'It is a shapes file of another version: update hitpoly, or give another name.',
    '它是其他版本的形状文件：请升级 hitpoly，或换一个名字。',
  ],
  editTakesNoFiles: [
    'edit takes no files: drop them on the page that it serves.',
    'edit 不接受文件：请把文件拖到它打开的页面上。',
  ],
} satisfies Record<string, [string, string]>;
