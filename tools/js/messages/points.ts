// About typed lists of points.

export const POINTS = {
  textTooLong: [
    'The text is too long to be the points of one outline.',
    '文本太长，不可能是一个轮廓的坐标。',
  ],
  tooFewPoints: [
    'An outline needs 3 points or more, and the text has {count}: write one to a line, as in 42, 8.',
    '轮廓至少需要 3 个点，而文本里只有 {count} 个：请每行写一个，例如 42, 8。',
  ],

  // The others are remarks for this one.
  onLine: ['Line {line}, "{text}", {remark}.', '第 {line} 行“{text}”{remark}。'],
  lineTitle: ['is taken as a title', '被当作标题'],
  lineNotPoint: ['is not a point: write x and y, as in 42, 8', '不是一个点：请写出 x 和 y，例如 42, 8'],
  lineDecimalComma: [
    'has a comma that could be a decimal mark. Write decimals with a full stop (42.5), and one point ' +
      'to a line',
    '里的逗号可能是小数点。小数请用英文句点（42.5），并且每行只写一个点',
  ],
  lineTotal: ['is a total, not a point: remove it', '是合计，不是点：请删掉'],
  lineAfterHalf: ['follows an x or a y that has no partner', '前面有一个落单的 x 或 y'],
  lineHalf: ['has an x or a y with no partner', '里有一个落单的 x 或 y'],
  lineHalfHeader: ['is a header without both x and y', '是表头，但没有同时包含 x 和 y'],
  lineThreeNumbers: [
    'has three numbers. Give x and y alone, or name the columns in a header; and if a comma is a ' +
      'decimal mark, write a full stop instead',
    '有三个数。请只写 x 和 y，或用表头标明各列；如果逗号是小数点，请改用英文句点',
  ],
  lineUnlike: [
    'starts unlike the others, and could be a title or a point: remove it, or write it as they are',
    '的开头与其他行不同，分不清是标题还是点：请删掉，或写成和其他行一样',
  ],
  lineTwice: ['gives one of x and y twice before the other', '连续给出了两个 x 或两个 y'],
  lineNoNumber: ['has an x or a y with no number', '里的 x 或 y 后面没有数字'],
  lineExtra: ['has more in it than x and y', '里除了 x 和 y 还有别的内容'],
  lineBracket: ['has a bracket with no partner', '里的括号不成对'],
  lineUnderHeader: [
    'does not fit the header: each row needs a number under x and one under y',
    '与表头对不上：每行的 x 列和 y 列都要有一个数',
  ],
  lineSecondList: [
    'starts a second list: write all the points one way',
    '又开始了另一个列表：请用同一种写法列出所有点',
  ],
  lineAfterList: [
    'has numbers after the end of the list: give one outline',
    '在列表结束之后还有数字：请只给出一个轮廓',
  ],
  lineNeverClosed: [
    'opens a bracket that is never closed: copy the whole list',
    '里的括号没有闭合：请复制完整的列表',
  ],
  lineTooDeep: ['nests too deep for an outline', '嵌套太深，不像是轮廓'],
  lineStrayMark: [
    'has a mark where a number or a bracket should be',
    '在应该是数字或括号的地方出现了别的符号',
  ],
  lineNotPolygon: [
    'starts a shape that is not a polygon: use it as it is',
    '是一个非多边形的形状：直接使用即可',
  ],
  lineNotPoints: [
    'has something that is not a point. Give one list of [x, y] or { x, y }, and if a comma is a ' +
      'decimal mark, write a full stop instead',
    '里有不是点的内容。请给出一个由 [x, y] 或 { x, y } 组成的列表；如果逗号是小数点，请改用英文句点',
  ],
  lineOddCount: [
    'starts a list with an odd count of numbers: each x needs a y',
    '开始的列表里数字个数是奇数：每个 x 都要有对应的 y',
  ],
} satisfies Record<string, [string, string]>;
