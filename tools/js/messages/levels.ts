// About Tiled and LDtk.

export const LEVELS = {
  inLevel: ['Level "{name}": {cause}', '关卡“{name}”：{cause}'],
  inLayer: ['Layer "{name}": {cause}', '图层“{name}”：{cause}'],
  noLevels: ['The project has no levels.', '这个项目里没有关卡。'],
  emptyLevel: ['Level "{name}" has no solid tile and no object.', '关卡“{name}”里没有实心图块，也没有对象。'],
  noSolidTiles: ['Layer "{name}" has no solid tile.', '图层“{name}”里没有实心图块。'],
  shapelessTiles: [
    '{count} {count:tile was|tiles were} left empty in {names}, because only other tiles of the ' +
      'tileset have collision shapes. If they are ground, use --trace-tiles, or give them a true ' +
      '"collides" property in Tiled. A false one says that they are decoration.',
    '{names} 里有 {count} 个图块被当作空的，因为图块集里只有别的图块设置了碰撞形状。如果它们是地面，请加上 --trace-tiles，' +
      '或在 Tiled 里给它们添加值为 true 的“collides”属性；值为 false 则表示它们只是装饰。',
  ],
  parallaxLeftOut: [
    'Layer "{name}" was left out, because it has parallax. To read it, name it in --layers.',
    '图层“{name}”有视差，已略过。要读取它，请用 --layers 点名。',
  ],
  backdropLeftOut: [
    'Layer "{name}" was left out as a backdrop, because it fills the map. To read it, name it in --layers.',
    '图层“{name}”铺满了地图，已当作背景略过。要读取它，请用 --layers 点名。',
  ],
  notSolidLeftOut: [
    'Layer "{name}" was left out, because it is marked as not solid.',
    '图层“{name}”标记为不碰撞，已略过。',
  ],
  picturesLeftOut: [
    'Left out as decoration, unless --layers names them: {names}',
    '已当作装饰略过（可用 --layers 点名读取）：{names}',
  ],
  filledByLayer: [
    'The level is solid everywhere, because layer "{name}" is solid in every cell. {remedy}',
    '整个关卡都是实心的，因为图层“{name}”的每一格都是实心的。{remedy}',
  ],
  filledByLayers: [
    'The level is solid everywhere, because these layers fill it between them: {names}. ' +
      'Name only those that collide in --layers. {remedy}',
    '整个关卡都是实心的，因为这些图层合起来铺满了它：{names}。请用 --layers 只选用于碰撞的图层。{remedy}',
  ],
  markWallsInTiled: [
    'To mark the walls in Tiled, give their tiles or their layer a true "collides" property, or draw ' +
      'collision shapes on their tiles.',
    '要在 Tiled 里标出墙，请给墙的图块或图层添加值为 true 的“collides”属性，或给这些图块画上碰撞形状。',
  ],
  markWallsInLdtk: [
    'To mark the walls in LDtk, paint only them in an IntGrid layer, or give their tiles ' +
      'the enum tag "Solid".',
    '要在 LDtk 里标出墙，请在 IntGrid 图层里只画墙，或给墙的图块加上枚举标签“Solid”。',
  ],
  solidTiles: ['{count} solid {count:tile|tiles}', '{count} 个实心图块'],
  oneWayTiles: ['{count} one-way {count:tile|tiles}', '{count} 个单向图块'],
  sensorTiles: ['{count} sensor {count:tile|tiles}', '{count} 个传感器图块'],
  solidObjects: ['{count} solid {count:object|objects}', '{count} 个实心对象'],
  oneWayObjects: ['{count} one-way {count:object|objects}', '{count} 个单向对象'],
  sensorObjects: ['{count} {count:sensor|sensors}', '{count} 个传感器'],
  withValueNames: ['{counted} ({names})', '{counted}（名称：{names}）'],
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
