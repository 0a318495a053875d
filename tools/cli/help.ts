import { inLanguage } from './language';

const EXAMPLES = `  hitpoly trace hero.png
  hitpoly trace images --out shapes.js --preview previews
  hitpoly trace walk.png --grid 96x128 --max-points 16 --out walk.json
  hitpoly trace heroes.plist boss.psd rock.svg --out shapes.ts
  hitpoly trace cave.tmx --layers Ground,Hazards --out levels.ts`;

const IN_GAME = `  world.add(require('./shapes.js').shapes.rock, { x: 100, y: 40 });
  for (const item of levels.cave) world.add(item.shape, item.options);`;

const ENGLISH = `Makes hit outlines for hitpoly, with no coordinates to type.

Usage:
  hitpoly trace FILE... [flags]   outline files, or all that folders hold
  hitpoly edit [--port N]         serve the outline editor on this computer
  hitpoly setup [DIR] [--core]    copy the library into a mini-game, Cocos or
                                  Laya project

trace reads:
  PNG, WebP, JPEG   by transparency; the shape is named after the file
  atlases           TexturePacker, Aseprite, Cocos, LayaAir, libGDX, Spine,
                    Starling, Egret, DragonBones; a shape for each frame
  PhysicsEditor     JSON or plist; a shape for each body
  Tiled, LDtk       a level of tile layers and objects
  PSD, PSB          a shape for each pen path and shape layer
  SVG               all that its paths fill, as one shape
  text, CSV         a list of points, such as "42, 8" on each line

Flags of trace:
  -o, --out FILE    write here instead of to standard output: JSON, or a module
                    for .js and .cjs (CommonJS), .mjs (ES) or .ts (typed)
  --force           replace the shapes in that file that were edited by hand
  --exclude GLOB    skip these files or folders, as in ui or "*_shadow.png"
  --preview DIR     draw each outline and level, to check by eye
  --tolerance PX    how far to stray to save points (1; for curves, 0.25)
  --full-names      name every shape folder/file/frame
  --strokes         make an SVG's strokes solid
  -q, --quiet       print only warnings and errors

Flags for pictures:
  --threshold N     the least alpha that is solid, 1 to 255 (128; for a faint
                    picture, half its highest alpha)
  --max-points N    at most this many points a shape; reports the error reached
  --min-area PX     drop specks and pinholes under this many square pixels (4)
  --no-holes        fill every hole
  --grid WxH        cut each picture into cells, named FILE_0, FILE_1...
  --margin PX       with --grid, the border round the sheet (0)
  --spacing PX      with --grid, the gap between cells (0)
  --jpeg            take the JPEGs in folders too

Flags for maps:
  --layers A,B      read only the layers and groups with these names
  --trace-tiles     give tiles with no shape their picture's outline, for slopes
  --levels          take the maps in folders too

  --lang en|zh      speak English or Chinese (as the system does)
  -h, --help        print this
  -v, --version     print the version

Examples:
${EXAMPLES}

In the game:
${IN_GAME}`;

const CHINESE = `为 hitpoly 生成碰撞轮廓，不用手写坐标。

用法：
  hitpoly trace 文件... [参数]    为文件或整个文件夹生成轮廓
  hitpoly edit [--port N]         在本机启动轮廓编辑器
  hitpoly setup [目录] [--core]   把库复制到小游戏、Cocos 或 Laya 项目里

trace 可以读取：
  PNG、WebP、JPEG   按透明度描边，形状以文件命名
  图集              TexturePacker、Aseprite、Cocos、LayaAir、libGDX、Spine、
                    Starling、Egret、DragonBones；每帧一个形状
  PhysicsEditor     JSON 或 plist；每个刚体一个形状
  Tiled、LDtk       由图块层和对象组成的关卡
  PSD、PSB          每条钢笔路径、每个形状图层一个形状
  SVG               所有填充区域合成一个形状
  文本、CSV         坐标列表，例如每行一个“42, 8”

trace 的参数：
  -o, --out 文件    写入文件而不是标准输出：默认是 JSON；.js 和 .cjs 是
                    CommonJS 模块，.mjs 是 ES 模块，.ts 是带类型的模块
  --force           覆盖该文件里手工修改过的形状
  --exclude 通配符  跳过这些文件或文件夹，例如 ui 或 "*_shadow.png"
  --preview 目录    画出每个轮廓和关卡，方便目测检查
  --tolerance 像素  为减少点数允许的偏差（1；曲线为 0.25）
  --full-names      所有形状都按“文件夹/文件/帧”命名
  --strokes         把 SVG 的描边线条算作实心
  -q, --quiet       只显示警告和错误

图片的参数：
  --threshold N     算作实心的最低不透明度，1 到 255（128；很淡的图片
                    取其最高不透明度的一半）
  --max-points N    每个形状最多的点数，并报告实际误差
  --min-area 像素   去掉小于这么多平方像素的杂点和小孔（4）
  --no-holes        填上所有的洞
  --grid 宽x高      把每张图片切成格子，命名为 文件_0、文件_1……
  --margin 像素     配合 --grid，整张图四周的边距（0）
  --spacing 像素    配合 --grid，格子之间的间距（0）
  --jpeg            也处理文件夹里的 JPEG

地图的参数：
  --layers A,B      只读取这些名称的图层和图层组
  --trace-tiles     让没有碰撞形状的图块采用图片的轮廓，用于斜坡
  --levels          也处理文件夹里的地图

  --lang en|zh      使用英文或中文（默认跟随系统）
  -h, --help        显示本帮助
  -v, --version     显示版本号

示例：
${EXAMPLES}

在游戏里：
${IN_GAME}`;

export const help = () => inLanguage(ENGLISH, CHINESE);
