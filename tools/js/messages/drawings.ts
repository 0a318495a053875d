// About SVG and Photoshop files.

export const DRAWINGS = {
  pathsTooIntricate: [
    'The paths have too many points or crossings: raise the tolerance, or keep only the paths that ' +
      'make the outline.',
    '路径的点或交叉太多：请调高容差，或只保留构成轮廓的路径。',
  ],
  pathTooFar: ['A path reaches beyond ±1000000 px: scale it down.', '有路径超出了 ±1000000 像素：请缩小。'],
  tooManyPathPoints: [
    'The outline has {count} points, and a shape holds 100000: raise the tolerance, or simplify the ' +
      'paths.',
    '轮廓有 {count} 个点，而一个形状最多 100000 个：请调高容差，或简化路径。',
  ],
  enclosesNothing: ['"{name}" encloses nothing, and is left out.', '“{name}”没有围出任何区域，已略过。'],

  notSvg: ['This is XML, but its outermost element is not <svg>.', '这是 XML，但最外层的元素不是 <svg>。'],
  svgDamaged: [
    'The SVG is damaged or cut short ({detail}): export it again.',
    'SVG 已损坏或不完整（{detail}）：请重新导出。',
  ],
  svgUnreadable: [
    'The SVG cannot be read ({detail}): export it again.',
    '无法读取这个 SVG（{detail}）：请重新导出。',
  ],
  svgAttributeDamaged: [
    'The <{tag}> on line {line} has a damaged "{name}": export the SVG again.',
    '第 {line} 行的 <{tag}> 的“{name}”已损坏：请重新导出 SVG。',
  ],
  svgNumberTooLarge: [
    'The <{tag}> on line {line} has a size or coordinate that is too large: scale it down.',
    '第 {line} 行的 <{tag}> 的尺寸或坐标太大：请缩小。',
  ],
  svgTooLarge: [
    'The SVG has over {nodes} elements, with its copies and clips, or nests them over {depth} deep: ' +
      'keep only the outline.',
    'SVG 的元素（含副本和剪切路径）超过 {nodes} 个，或嵌套超过 {depth} 层：请只保留轮廓。',
  ],
  svgClipsTooDeep: [
    'The SVG is too complex to read: hundreds of its clip paths clip one another. Apply the clips, and ' +
      'export it again.',
    'SVG 过于复杂：有数百个剪切路径层层相套。请先应用剪切，再重新导出。',
  ],
  svgEmpty: [
    'The SVG has no filled or closed path that encloses an area. {hints}',
    'SVG 里没有能围出区域的填充路径或闭合路径。{hints}',
  ],
  svgText: ['Text is left out: convert it to paths first.', '文字已略过：请先把文字转为路径。'],
  svgPictures: [
    'Pictures in the SVG are left out: trace them as PNG files.',
    'SVG 里的图片已略过：请把它们存为 PNG 再描边。',
  ],
  svgMasks: [
    'Masks are ignored: what they hide is part of the outline.',
    '蒙版已忽略：被蒙版遮住的部分也算在轮廓里。',
  ],
  svgClipInClip: ['A clip on a shape inside a clip path is ignored.', '剪切路径内部的图形自带的剪切已忽略。'],
  svgBorder: [
    'An unfilled or transparent rectangle round the whole page is left out.',
    '框住整个页面的无填充或透明矩形已略过。',
  ],
  svgStrokes: [
    'Strokes add to what is drawn, and are left out. To make them solid, use --strokes or convert them ' +
      'to paths.',
    '描边线条超出了填充区域，已略过。若要算作实心，请使用 --strokes，或把描边转为路径。',
  ],
  svgOutside: [
    'The drawing spans ({left}, {top}) to ({right}, {bottom}), outside its viewBox of {width} × ' +
      '{height} px. It is kept where it is.',
    '图形的范围是 ({left}, {top}) 到 ({right}, {bottom})，超出了 {width} × {height} 像素的 viewBox。' +
      '已按原位置保留。',
  ],
  cssIgnored: [
    'The style "{css}" is not applied, so the outline may differ from the drawing. Save the file as ' +
      'plain SVG.',
    '样式“{css}”没有生效，轮廓可能与图形不一致。请把文件另存为普通 SVG。',
  ],

  notPsd: [
    'This is not a Photoshop file: save it as PSD or PSB.',
    '这不是 Photoshop 文件：请保存为 PSD 或 PSB。',
  ],
  psdNoPaths: [
    'The Photoshop file has no path or shape layer that encloses an area: draw one with the pen, or ' +
      'export the art as a PNG and trace that.',
    '这个 Photoshop 文件里没有能围出区域的路径或形状图层：请用钢笔画一个，或导出为 PNG 再描边。',
  ],
  pathRenamed: [
    'Another path is named "{name}": it is "{other}".',
    '另有一条路径也叫“{name}”：已改名为“{other}”。',
  ],
  psdDamaged: [
    'The Photoshop file is damaged ({cause}): copy or save it again.',
    'Photoshop 文件已损坏（{cause}）：请重新复制或保存。',
  ],
  psdCutShort: ['it is cut short, or a length in it is wrong', '文件不完整，或其中的长度有误'],
  psdHeader: ['its header is not valid', '文件头无效'],
  psdResource: ['a resource has no signature', '有资源缺少标识'],
  psdLayer: ['a layer has no signature', '有图层缺少标识'],
  psdCompression: ['its picture has an unknown compression', '图像的压缩方式未知'],
  psdPath: ['a path lacks points, or has a record out of place', '有路径缺少点，或记录错位'],
} satisfies Record<string, [string, string]>;
