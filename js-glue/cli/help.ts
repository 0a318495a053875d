export const HELP = `Makes hit outlines for hitpoly, with no coordinates to type.

Usage:
  hitpoly trace FILE... [flags]   outline files, or all that folders hold
  hitpoly edit [--port N]         serve the outline editor on this computer

trace reads:
  PNG           by its transparency; the shape is named after the file
  atlas JSON    TexturePacker hash, array or multi-atlas; a shape for each frame
  PSD, PSB      a shape for each pen path and shape layer
  SVG           all that its paths fill, as one shape
  text, CSV     a list of points, such as "42, 8" or "x:42, y:8" on each line

Flags of trace:
  -o, --out FILE    write here instead of to standard output: JSON, or a
                    CommonJS module for .js and .cjs, or an ES module for .mjs
  --preview DIR     draw each outline over its art, to check by eye
  --tolerance PX    how far to stray to save points (1; for SVG and PSD, 0.25)
  --full-names      name shapes folder/file/frame, where short names clash
  -q, --quiet       print only warnings and errors

Flags for pictures:
  --threshold N     the least alpha that is solid, 1 to 255 (128)
  --max-points N    at most this many points a shape; reports the error reached
  --min-area PX     drop specks and pinholes under this many square pixels (4)
  --no-holes        fill every hole
  --grid WxH        cut each PNG into cells of this size, named FILE_0, FILE_1...
  --margin PX       with --grid, the border round the sheet (0)
  --spacing PX      with --grid, the gap between cells (0)

  -h, --help        print this
  -v, --version     print the version

Examples:
  hitpoly trace hero.png
  hitpoly trace images --out shapes.js --preview previews
  hitpoly trace walk.png --grid 96x128 --max-points 16 --out walk.json
  hitpoly trace atlas.json boss.psd rock.svg --out shapes.json

In the game:
  world.add(require('./shapes.js').shapes.rock, { x: 100, y: 40 });`;
