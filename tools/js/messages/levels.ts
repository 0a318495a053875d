// About Tiled and LDtk.

export const LEVELS = {
  inLevel: ['Level "{name}": {cause}', '关卡“{name}”：{cause}'],
  inLayer: ['Layer "{name}": {cause}', '图层“{name}”：{cause}'],
  noLevels: ['The project has no levels.', '这个项目里没有关卡。'],
  emptyLevel: ['Level "{name}" has no solid tile and no object.', '关卡“{name}”里没有实心图块，也没有对象。'],
  noSolidTiles: [
    'Layer "{name}" has no solid tile. Where a tileset gives shapes to some tiles, the rest are empty.',
    '图层“{name}”里没有实心图块。图块集里只要有图块设置了碰撞形状，其余没设置的图块就算作空的。',
  ],
  noSuchLayer: [
    'No layer is named {names}. The layers are: {layers}',
    '没有名为 {names} 的图层。现有的图层：{layers}',
  ],
  noTileset: [
    'Tile {id} is in none of the tilesets: open the map in Tiled, and save it again.',
    '图块 {id} 不属于任何图块集：请在 Tiled 里打开地图并重新保存。',
  ],
  cellsDamaged: [
    'Its tiles are damaged or cut short ({detail}): save the map again.',
    '图块数据已损坏或不完整（{detail}）：请重新保存地图。',
  ],
  tooFewCells: [
    'It has too few tiles for its {columns} × {rows} cells: save the map again.',
    '图块数据不够 {columns} × {rows} 格：请重新保存地图。',
  ],
  tooManyCells: [
    'It has more tiles than its {columns} × {rows} cells: save the map again.',
    '图块数据多于 {columns} × {rows} 格：请重新保存地图。',
  ],
  layerTooLarge: [
    'It needs {columns} × {rows} cells, and the limit is 16 million: split the map.',
    '它需要 {columns} × {rows} 格，而上限是 1600 万格：请拆分地图。',
  ],
  mapTooLarge: [
    'The layers come to over 32 million cells: pick only those that collide.',
    '各图层合计超过 3200 万格：请只选用于碰撞的图层。',
  ],
  previewTooIntricate: [
    'The level has too much in it to draw: pick fewer layers, or do without the preview.',
    '关卡内容太多，画不出预览图：请少选一些图层，或不生成预览。',
  ],
} satisfies Record<string, [string, string]>;
