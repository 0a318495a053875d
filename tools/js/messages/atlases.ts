// About atlases, and PhysicsEditor's bodies.

export const ATLASES = {
  notTexturePacker: [
    'The atlas is not TexturePacker JSON ({detail}): export it again as JSON (Hash or Array).',
    '这个图集不是 TexturePacker 的 JSON（{detail}）：请重新导出为 JSON（Hash 或 Array）。',
  ],
  noFrames: ['The atlas lists no frames: export it again.', '图集里没有任何帧：请重新导出。'],
  inFrame: ['Frame "{name}": {cause}', '帧“{name}”：{cause}'],
  inPicture: ['Its picture {name}: {cause}', '它的图片 {name}：{cause}'],
  pictureMissing: [
    'It names the picture {named}, which is missing, so {name} was used.',
    '它指定的图片 {named} 不存在，所以改用了 {name}。',
  ],
  pictureOfOther: [
    'It names the picture {named}, which does not seem to be its own, so {name} was used.',
    '它指定的图片 {named} 看起来不是它自己的，所以改用了 {name}。',
  ],
  sheetSize: [
    'The atlas was made for a picture of {stated}, but {name} is {actual}.',
    '图集是为 {stated} 的图片生成的，但 {name} 是 {actual}。',
  ],
  frameOutside: [
    'The frame reaches ({x}, {y}), outside its {width} × {height} picture: export the atlas again.',
    '这一帧延伸到 ({x}, {y})，超出了 {width} × {height} 的图片：请重新导出图集。',
  ],
  frameEmpty: ['The frame is empty: it has no width or no height.', '这一帧是空的：宽或高为 0。'],
  frameOverflows: [
    "The frame's {width} × {height} pixels at ({x}, {y}) do not fit its sourceSize of {across} × " +
      '{down}: export the atlas again.',
    '这一帧位于 ({x}, {y}) 的 {width} × {height} 像素放不进 {across} × {down} 的 sourceSize：' +
      '请重新导出图集。',
  ],
  framesOverlap: [
    '"{name}" and "{other}" overlap in the picture, so each may take in the other\'s pixels. Pack the ' +
      'atlas by rectangles, not polygons.',
    '“{name}”和“{other}”在图片里互相重叠，轮廓可能混入对方的像素。请按矩形而不是多边形打包图集。',
  ],
  emptyFrames: [
    'No shape for {count} {count:frame|frames} with nothing to outline: {names}',
    '有 {count} 帧没有可描边的内容，未生成形状：{names}',
  ],

  inBody: ['Body "{name}": {cause}', '刚体“{name}”：{cause}'],
  noBodies: [
    'The PhysicsEditor file has no body with a polygon or a circle in it.',
    '这个 PhysicsEditor 文件里没有带多边形或圆的刚体。',
  ],
  bodyFromAnchor: [
    "Its points count from its anchor. To have them from the picture's top-left corner, put {name}.png " +
      'with the file.',
    '它的坐标以锚点为原点。若要以图片左上角为原点，请把 {name}.png 和这个文件放在一起。',
  ],
  sensorsApart: [
    'The sensors of "{name}" are a shape of their own, "{other}".',
    '“{name}”的传感器单独成为一个形状“{other}”。',
  ],
} satisfies Record<string, [string, string]>;
