// About files of any kind, and the kinds that are not read.

export const FILES = {
  unexpected: ['{detail}', '出错了：{detail}'],
  emptyFile: ['The file is empty.', '文件是空的。'],
  fileTooLarge: [
    'The file is {megabytes} MB, and the limit is 256 MB: save a smaller copy.',
    '文件有 {megabytes} MB，而上限是 256 MB：请另存一个较小的版本。',
  ],
  tooComplex: [
    'The input is damaged, or too complex to read: export it again.',
    '文件已损坏，或过于复杂而无法读取：请重新导出。',
  ],
  tooMuchData: [
    'The file holds too much, or nests too deep: split it, or keep only what collides.',
    '文件内容太多，或嵌套太深：请拆分，或只保留用于碰撞的部分。',
  ],
  notUtf8: [
    'This is not UTF-8 text, and not a PNG or another kind of file that is read. If it is text, save it ' +
      'as UTF-8: in Excel, choose "CSV UTF-8", and in XML, make any encoding in the first line UTF-8.',
    '这不是 UTF-8 文本，也不是 PNG 等可读取的文件。如果是文本，请另存为 UTF-8：Excel 里选择“CSV UTF-8”；' +
      'XML 第一行如果写了 encoding，也要改成 UTF-8。',
  ],
  jsonDamaged: [
    'The JSON is damaged or cut short ({detail}): export it again.',
    'JSON 已损坏或不完整（{detail}）：请重新导出。',
  ],
  xmlDamaged: [
    'The XML is damaged or cut short ({detail}): export it again.',
    'XML 已损坏或不完整（{detail}）：请重新导出。',
  ],
  plistDamaged: [
    'The property list is damaged or cut short ({detail}): export it again.',
    'plist 文件已损坏或不完整（{detail}）：请重新导出。',
  ],
  badField: [
    'Its "{name}" is missing or damaged: export the file again.',
    '其中的“{name}”缺失或已损坏：请重新导出文件。',
  ],
  linkMissing: ['It needs {name}, which is missing.', '它需要 {name}，但找不到这个文件。'],
  inLinkedFile: ['In {name}: {cause}', '在 {name} 中：{cause}'],
  noSuchFile: ['There is no such file or folder.', '找不到这个文件或文件夹。'],
  notAsNamed: [
    'This is not a {ending} file, or it is damaged: export it again.',
    '这不是 {ending} 文件，或者已损坏：请重新导出。',
  ],
  shapesFileAlready: [
    'This is a shapes file already: load it in the game as it is.',
    '这已经是形状文件了：在游戏里直接加载即可。',
  ],
  wrongKind: ['This is not a kind of file that {reader} reads.', '这不是 {reader} 能读取的文件类型。'],
  nameRepeated: ['Two are named "{name}": the second is left out.', '有两个都叫“{name}”：已略过第二个。'],

  // `name` is that of a format or a program.
  otherPicture: [
    'This is a picture in {name} format. Convert it to a PNG that keeps the transparency, and trace that.',
    '这是 {name} 格式的图片。请转成保留透明度的 PNG，再描边。',
  ],
  texture: [
    'This is a compressed {name} texture. Use the PNG that it was made from, or export the atlas with ' +
      'a PNG.',
    '这是 {name} 压缩纹理。请使用原始的 PNG，或导出图集时选择 PNG。',
  ],
  paintingFile: [
    'This is a document of {name}. Export it as a PNG, or as a sprite sheet with JSON data.',
    '这是 {name} 的文档。请导出为 PNG，或带 JSON 数据的图集。',
  ],
  vectorFile: ['This is a {name} file. Export it as SVG.', '这是 {name} 文件。请导出为 SVG。'],
  gzipped: [
    'This is compressed, as an SVGZ is. Unpack it, or save it as plain SVG.',
    '这是压缩过的文件，例如 SVGZ。请先解压，或另存为普通 SVG。',
  ],
  archive: [
    'This is an archive or a spreadsheet. Unpack it, or save the points as CSV.',
    '这是压缩包或电子表格。请先解压，或把坐标另存为 CSV。',
  ],
  noArt: [
    'This seems to be sound, video, a font or a model ({name}), which has no outline. Give a picture, ' +
      'an atlas or a map.',
    '这看起来是音频、视频、字体或模型（{name}），没有轮廓可取。请提供图片、图集或地图。',
  ],
  projectFile: [
    'This is a project of {name}. Open it there, and publish it as JSON or as a plist.',
    '这是 {name} 的工程文件。请在该软件里打开，并导出为 JSON 或 plist。',
  ],
  otherBodies: [
    "This is PhysicsEditor's XML export, for libGDX or a like engine, which is not read. Publish the " +
      'project again with a Phaser or Cocos exporter.',
    '这是 PhysicsEditor 为 libGDX 等引擎导出的 XML，目前无法读取。请改用 Phaser 或 Cocos 导出器重新发布。',
  ],
  tiledPart: [
    'This is a Tiled tileset, template, world or project, and no map. Give the .tmx or .tmj map.',
    '这是 Tiled 的图块集、模板、世界或工程文件，不是地图。请提供 .tmx 或 .tmj 地图。',
  ],
  animationFile: [
    'This is a {name} animation. Give its atlas, or export its frames as PNG.',
    '这是 {name} 动画。请提供它的图集，或把各帧导出为 PNG。',
  ],
  engineFile: [
    'This is a scene, a prefab or settings of {name}. Give the pictures, atlases or maps that it uses.',
    '这是 {name} 的场景、预制体或配置文件。请提供它用到的图片、图集或地图。',
  ],
  otherMap: [
    'This is a map of {name}. Only Tiled and LDtk maps are read: export it as a Tiled map.',
    '这是 {name} 的地图。目前只读取 Tiled 和 LDtk 地图：请导出为 Tiled 地图。',
  ],
  otherAtlas: [
    'This seems to be an atlas in {name} format, which is not read. Export it again as JSON (Hash or ' +
      'Array).',
    '这看起来是 {name} 格式的图集，目前无法读取。请重新导出为 JSON（Hash 或 Array）。',
  ],
  otherPlist: [
    'This property list has no frames and no PhysicsEditor bodies. Is it meant to be an atlas? Export ' +
      'it again as JSON, or for Cocos.',
    '这个 plist 里既没有图集帧，也没有 PhysicsEditor 刚体。如果它本该是图集，' +
      '请重新导出为 JSON 或 Cocos 格式。',
  ],
  webPage: [
    'This is a web page. If it was meant to be a download, save the file itself.',
    '这是一个网页。如果本想下载文件，请保存文件本身。',
  ],
  lfsPointer: [
    'This is a Git LFS pointer, and not the file itself: run git lfs pull.',
    '这是 Git LFS 的指针，不是文件本身：请运行 git lfs pull。',
  ],
  otherText: [
    'This {name} file is damaged, or of a kind that is not read. ' +
      'Export a PNG, an SVG, an atlas as JSON, a Tiled or LDtk map, or a list of points.',
    '这个 {name} 文件已损坏，或者不是能读取的类型。请导出 PNG、SVG、JSON 图集、Tiled 或 LDtk 地图，或坐标列表。',
  ],
} satisfies Record<string, [string, string]>;
