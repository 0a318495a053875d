// Why a shape is refused. The keys are those of the core's errors.

export const SHAPES = {
  crossing: [
    'The outline crosses itself at ({x}, {y}). Put its points in order round the edge.',
    '轮廓在 ({x}, {y}) 处自相交。请沿着边缘按顺序排列各点。',
  ],
  strayHole: [
    'A hole lies outside the outline, or inside another hole. Move it in, or delete it.',
    '有一个洞在轮廓之外，或在另一个洞里。请把它移进轮廓，或者删掉。',
  ],
  noArea: [
    'The shape has no area. Give it a size, or three points that are not on one line.',
    '这个形状没有面积。请给它设定大小，或给出不在一条直线上的三个点。',
  ],
  noLength: ['The line has no length. Give it two different points.', '这条线没有长度。请给出两个不同的点。'],
  noParts: ['The shape has nothing in it.', '这个形状里没有任何内容。'],
  tooManyPoints: [
    'The outline has {count} points, and a shape holds 100000: leave some out.',
    '轮廓有 {count} 个点，而一个形状最多 100000 个：请删去一些。',
  ],
  outOfRange: [
    'The number {value} is too large: keep within ±1000000000.',
    '数值 {value} 太大：请保持在 ±1000000000 以内。',
  ],
  notFinite: [
    'One of the numbers is not a real number: type it again.',
    '有一个数值不是有效的数字：请重新输入。',
  ],
  negative: ['A size is {value}, and cannot be under 0.', '有一个尺寸是 {value}，尺寸不能小于 0。'],
  outOfMemory: [
    'There is not enough memory: close something, or use a smaller file.',
    '内存不足：请关闭一些程序，或改用较小的文件。',
  ],
  shapeTooLarge: ['It has too many points, or a number in it is too large.', '它的点太多，或者有数值太大。'],
  malformedShape: [
    'It has a part of an unknown kind, too few points, or a point or a size that is not a number.',
    '它含有未知类型的部分，或者点太少，或者有坐标、尺寸不是数字。',
  ],
  invalidShape: ['A game would refuse this shape ({detail}).', '游戏无法使用这个形状（{detail}）。'],
} satisfies Record<string, [string, string]>;
