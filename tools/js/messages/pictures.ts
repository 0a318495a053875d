// About pictures, and tracing them.

export const PICTURES = {
  notPicture: ['This is not a PNG, WebP or JPEG picture.', '这不是 PNG、WebP 或 JPEG 图片。'],
  notPixels: [
    '{bytes} bytes are not {width} × {height} RGBA pixels.',
    '{bytes} 个字节不是 {width} × {height} 的 RGBA 像素。',
  ],
  pictureTooLarge: [
    'The picture is {width} × {height}, and the limit is 8192 × 8192 pixels in all, or 65535 on a ' +
      'side: scale it down or split it.',
    '图片是 {width} × {height}，而总像素数不能超过 8192 × 8192，单边不能超过 65535：请缩小或拆分。',
  ],
  pngFromXcode: [
    'This PNG was rewritten by Xcode for iOS: use the original.',
    '这个 PNG 被 Xcode 改写成了 iOS 专用格式：请使用原图。',
  ],
  pngCutShort: ['The PNG is cut short: copy or export it again.', 'PNG 文件不完整：请重新复制或导出。'],
  pngDamaged: [
    'The PNG is damaged ({detail}): copy or export it again.',
    'PNG 文件已损坏（{detail}）：请重新复制或导出。',
  ],
  pngPixelsDamaged: [
    'The PNG is damaged or cut short in its {width} × {height} pixels ({detail}): copy or export it ' +
      'again.',
    'PNG 的 {width} × {height} 像素数据已损坏或不完整（{detail}）：请重新复制或导出。',
  ],
  pngNotWritten: ['The PNG could not be written ({detail}).', '无法生成 PNG（{detail}）。'],
  jpegDamaged: [
    'The JPEG is damaged or cut short ({detail}): copy it again, or export a PNG.',
    'JPEG 文件已损坏或不完整（{detail}）：请重新复制，或导出为 PNG。',
  ],
  webpDamaged: [
    'The WebP picture is damaged or cut short ({detail}). Convert it to a PNG, or export it again.',
    'WebP 图片已损坏或不完整（{detail}）。请转成 PNG，或重新导出。',
  ],

  pictureEmpty: ['The picture is empty: every pixel is transparent.', '图片是空的：所有像素都是透明的。'],
  nothingSolid: [
    'No pixel is solid: the highest alpha is {alpha} and the threshold is {threshold}. Lower the ' +
      'threshold.',
    '没有实心像素：最高的不透明度是 {alpha}，而阈值是 {threshold}。请调低阈值。',
  ],
  thresholdLowered: [
    'The picture is faint, so it was traced at a threshold of {threshold}, ' +
      'half its highest alpha of {alpha}.',
    '图片很淡，所以按阈值 {threshold} 描边，即其最高不透明度 {alpha} 的一半。',
  ],
  thresholdLoweredInFrames: [
    '{count} faint {count:frame was|frames were} traced at half {count:its|their} highest alpha: {names}',
    '有 {count} 帧很淡，已按各自最高不透明度的一半描边：{names}',
  ],
  mostlyFaint: [
    'The threshold of {threshold} drops {share}% of the visible pixels. ' +
      'If those should hit, lower the threshold.',
    '阈值 {threshold} 舍弃了 {share}% 的可见像素。如果它们也该参与碰撞，请调低阈值。',
  ],
  mostlyFaintFrames: [
    'The threshold drops most of the visible pixels of {count} {count:frame|frames}: {names}. If those ' +
      'should hit, lower the threshold.',
    '阈值舍弃了 {count} 帧的大部分可见像素：{names}。如果它们也该参与碰撞，请调低阈值。',
  ],
  onlySpecks: [
    'The picture holds only specks under {area} px²: lower the minimum area to keep them.',
    '图片里只有小于 {area} 平方像素的杂点：若要保留，请调低最小面积。',
  ],
  pictureTooIntricate: [
    "The picture's transparency is too intricate to outline, like noise or dithering: try another " +
      'threshold, or trace a smaller or cleaner copy.',
    '图片的透明区域像噪点或抖动图案，过于细碎，无法描边：请换一个阈值，或改用更小、更干净的图片。',
  ],
  tooManyTracedPoints: [
    'The outline has {count} points, and a shape holds 100000: raise the tolerance or the minimum ' +
      'area, or cap the number of points.',
    '轮廓有 {count} 个点，而一个形状最多 100000 个：请调高容差或最小面积，或限制点数。',
  ],
  capLeftOut: [
    'The cap on points left out {lost} of the {all} islands and holes.',
    '因为限制了点数，{all} 个独立区域和洞中有 {lost} 个被舍弃。',
  ],
  opaque: [
    'The picture has no transparency (no alpha channel, or none in use), so the outline is a ' +
      'rectangle. For a closer one, cut out the background.',
    '图片没有透明区域（没有 Alpha 通道，或没有用到），所以轮廓是一个矩形。想要更贴合的轮廓，' +
      '请先抠掉背景。',
  ],

  gridTooLarge: [
    'Cells of {width} × {height} in a picture of {across} × {down} do not fit: give the size of one ' +
      'sprite.',
    '{across} × {down} 的图片放不下 {width} × {height} 的格子：请给出单个精灵的大小。',
  ],
  gridTooFine: [
    'Cells of {width} × {height} in a picture of {across} × {down} are over 100000: give the size of ' +
      'one sprite.',
    '{across} × {down} 的图片按 {width} × {height} 切分会超过 100000 格：请给出单个精灵的大小。',
  ],
  gridLeftOver: [
    'Cells of {width} × {height} in a picture of {across} × {down} leave pixels over: check the grid.',
    '{across} × {down} 的图片按 {width} × {height} 切分后有剩余像素：请检查格子大小。',
  ],
  emptyCells: [
    'No shape for {count} {count:cell|cells} with nothing to outline: {names}',
    '有 {count} 个格子没有可描边的内容，未生成形状：{names}',
  ],
} satisfies Record<string, [string, string]>;
