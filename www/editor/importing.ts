// Reads dropped, chosen and pasted files. The tools tell what each is, as they do for the command.

import { checkFileSize, curveTolerance, traceSettings } from '../../tools/js/arguments';
import { identify } from '../../tools/js/formats';
import type { Content } from '../../tools/js/formats';
import { noteOf } from '../../tools/js/messages';
import type { Note } from '../../tools/js/messages';
import { otherText } from '../../tools/js/other-formats';
import { read } from '../../tools/js/read';
import { toShape } from '../../tools/js/shape';
import { parseModule } from '../../tools/js/shapes-file';
import { merge, stem } from './merging';
import type { Contents } from './merging';
import { dismissAll, messageOf, notify, notifyFailure, Refusal } from './notices';
import { isObject } from './outline';
import type { Json } from './outline';
import { addPicture } from './pictures';
import type { History } from './project';
import { readShapesFile } from './shapes-file';
import { t, words } from './text';

type Holdings = Omit<Contents, 'fileName'>;

/** A bad file is named and skipped. The user may go on editing meanwhile, so the project changes last. */
export async function importFiles(history: History, files: File[], withStrokes = false): Promise<void> {
  document.body.ariaBusy = 'true';
  dismissAll();
  const batch = new Batch(history, withStrokes);
  await batch.load(files);
  const contents = await batch.read();
  document.body.ariaBusy = 'false';
  merge(history, contents);
}

/** Files that are opened together. Some may be parts of others: an atlas's pictures, a map's tilesets. */
class Batch {
  private readonly bytes = new Map<File, Uint8Array>();
  private readonly parts = new Set<File>();

  constructor(
    private readonly history: History,
    private readonly withStrokes: boolean,
  ) {}

  async load(files: File[]): Promise<void> {
    for (const file of files) {
      try {
        checkFileSize(file.size);
        this.bytes.set(file, new Uint8Array(await file.arrayBuffer()));
      } catch (error) {
        notifyFailure(error, file.name);
      }
    }
  }

  async read(): Promise<Contents[]> {
    const files = [...this.bytes.keys()];
    const [results, faults] = [new Map<File, Holdings>(), new Map<File, unknown>()];
    // Pictures go last, when it is known which belong to an atlas.
    const pictures = new Set(files.filter((file) => this.isPicture(file)));
    for (const file of [...files.filter((other) => !pictures.has(other)), ...pictures]) {
      if (this.parts.has(file)) continue;
      try {
        results.set(file, await (pictures.has(file) ? this.readPicture(file) : this.readData(file)));
      } catch (error) {
        faults.set(file, error);
      }
    }
    for (const [file, error] of faults) if (!this.parts.has(file)) notifyFailure(error, file.name);
    const whole = files.filter((file) => results.has(file) && !this.parts.has(file));
    return whole.map((file) => ({ fileName: file.name, ...results.get(file) }));
  }

  private identify(file: File): Content {
    return identify(file.name, this.bytes.get(file)!);
  }

  /** The browser reads some kinds that the tools do not, such as GIF. */
  private isPicture(file: File): boolean {
    try {
      return this.identify(file).format.kind === 'picture';
    } catch (error) {
      return noteOf(error).key === 'otherPicture';
    }
  }

  private async readPicture(file: File): Promise<Holdings> {
    return { pictures: [[stem(file.name), await addPicture(file)]] };
  }

  private async readData(file: File): Promise<Holdings> {
    const content = this.identify(file);
    const { format, text } = content;
    if (format.kind !== 'shapes' && format.kind !== 'points') return this.readWithTools(file, content);

    const json = parseModule(text) as Json | undefined;
    const one = (shape: unknown): Holdings => ({ shapes: [[stem(file.name), shape as Json]] });
    // A shapes file cut short is still full of numbers, which must not be taken for one polygon.
    if (/"(format|shapes)"\s*:/.test(text)) {
      if (json === undefined || !isObject(json)) throw new Refusal(() => t().brokenJson);
      if (format.kind === 'shapes' || typeof json.type !== 'string') return readShapesFile(json);
    }
    const isJsonObject = json !== undefined && isObject(json);
    if (isJsonObject && typeof json.type === 'string' && !otherText(text, content.ending)) return one(json);
    try {
      return await this.readWithTools(file, content);
    } catch (error) {
      // Points that cross themselves open all the same, as the stage is the place to mend them.
      if (error instanceof Error && 'shape' in error) return one(error.shape);
      throw isJsonObject && noteOf(error).key === 'otherText' ? new Refusal(() => t().notShapesFile) : error;
    }
  }

  private async readWithTools(file: File, content: Content): Promise<Holdings> {
    const found: Required<Omit<Holdings, 'header'>> = { shapes: [], pictures: [], levels: [] };
    const frames: [string, Uint8Array][] = [];
    const used: File[] = [];
    let isIncomplete = false;
    // A page gets no folders, so a part is known by its name alone.
    const open = (path: string) => {
      const name = path
        .slice(path.lastIndexOf('/') + 1)
        .normalize()
        .toLowerCase();
      const part = [...this.bytes.keys()].find((other) => other.name.normalize().toLowerCase() === name);
      if (part) used.push(part);
      isIncomplete = !part;
      return part && this.bytes.get(part);
    };
    try {
      read(content, {
        settings: {
          picture: traceSettings({}),
          curveTolerance: curveTolerance({}),
          strokes: this.withStrokes,
        },
        open,
        warn: (warning) => this.warn(file, warning),
        take: ({ outline, member = stem(file.name), art }) => {
          // A frame opens as a picture does, so that it goes behind a shape of its name, or is traced.
          if (art) return void frames.push([member, art()]);
          found.shapes.push([member, toShape(outline) as unknown as Json]);
          for (const warning of outline.warnings) this.warn(file, warning);
        },
        takeLevel: ({ member = stem(file.name), items }) =>
          void found.levels.push([member, items as unknown as Json]),
      });
    } catch (error) {
      throw isIncomplete && content.format.kind !== 'bodies'
        ? new Refusal(() => t().openTogether(messageOf(error)))
        : error;
    }
    // A body's picture is a sprite like any other.
    if (content.format.kind !== 'bodies') used.forEach((part) => this.parts.add(part));
    for (const [name, png] of frames) {
      found.pictures.push([name, await addPicture(new Blob([png as BlobPart], { type: 'image/png' }))]);
    }
    return found;
  }

  private warn(file: File, warning: Note): void {
    if (warning.key !== 'svgStrokes') return notify(() => `${file.name}: ${words(warning)}`, 'warning');
    notify(() => `${file.name}: ${t().strokesLeftOut}`, 'warning', {
      label: () => t().withStrokes,
      holds: () => true,
      accept: () => void importFiles(this.history, [file], true),
    });
  }
}
