// Reads dropped, chosen and pasted files. The tools tell what each is, as they do for the command.

import { checkFileSize, curveTolerance, traceSettings } from '../../tools/js/arguments';
import { formatsNamed, identify } from '../../tools/js/formats';
import type { Content } from '../../tools/js/formats';
import { noteOf } from '../../tools/js/messages';
import type { Note } from '../../tools/js/messages';
import { otherText } from '../../tools/js/other-formats';
import { read } from '../../tools/js/read';
import { toShape } from '../../tools/js/shape';
import { parseModule } from '../../tools/js/shapes-file';
import { applyTypedValue } from './dom';
import { merge, stem } from './merging';
import type { Contents } from './merging';
import { dismissAll, messageOf, notify, notifyFailure, Refusal } from './notices';
import { isObject } from './outline';
import type { Json } from './outline';
import { addPicture, pictureOf } from './pictures';
import type { History } from './project';
import { readShapesFile } from './shapes-file';
import { t, words } from './text';

type Holdings = Omit<Contents, 'fileName'>;

/** A picture that is in the project already. */
interface OpenedPicture {
  id: string;
  bytes: Uint8Array;
}

/** A file was refused because another that it names was not among those opened. */
class PartMissing extends Refusal {}

/** A page gets no folders, so a file is known by its name alone. */
const keyOf = (path: string) =>
  path
    .slice(path.lastIndexOf('/') + 1)
    .normalize()
    .toLowerCase();

/**
 * By id, the name of the file that each picture came from. It still holds when the shape has been renamed.
 */
const pictureFiles = new Map<string, string>();

/** A bad file is named and skipped. The user may go on editing meanwhile, so the project changes last. */
export async function importFiles(history: History, files: File[], withStrokes = false): Promise<void> {
  document.body.ariaBusy = 'true';
  dismissAll();
  const batch = new Batch(history, withStrokes);
  await batch.load(files);
  const contents = await batch.read();
  document.body.ariaBusy = 'false';
  // Another shape is about to take the panel.
  applyTypedValue();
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
    const id = await addPicture(file);
    pictureFiles.set(id, file.name);
    return { pictures: [[stem(file.name), id]] };
  }

  private async readData(file: File): Promise<Holdings> {
    const content = this.identify(file);
    const { format, text } = content;
    if (format.kind !== 'shapes' && format.kind !== 'points') return this.readWithParts(file, content);

    const json = parseModule(text) as Json | undefined;
    const one = (shape: unknown): Holdings => ({ shapes: [[stem(file.name), shape as Json]] });
    // A shapes file cut short is still full of numbers, which must not be taken for one polygon.
    if (format.kind === 'shapes' || /["'](format|shapes)["']\s*:|\bshapes\s*:\s*\{/.test(text)) {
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

  /** An atlas may be opened after its picture. Pictures that are opened with it come first, though. */
  private async readWithParts(file: File, content: Content): Promise<Holdings> {
    try {
      return await this.readWithTools(file, content);
    } catch (error) {
      if (!(error instanceof PartMissing) || content.format.kind !== 'atlas') throw error;
      return this.readWithTools(file, content, await this.openedPictures());
    }
  }

  /** By the stem of their file's name, which after a reload is known only as their shape's name. */
  private async openedPictures(): Promise<Map<string, OpenedPicture>> {
    const opened = new Map<string, OpenedPicture>();
    for (const entry of this.history.project.entries) {
      const [id, picture] = [entry.picture, pictureOf(entry)];
      if (id === undefined || !picture) continue;
      const fileName = pictureFiles.get(id);
      const bytes = new Uint8Array(await picture.file.arrayBuffer());
      opened.set(keyOf(fileName === undefined ? entry.name : stem(fileName)), { id, bytes });
    }
    return opened;
  }

  private async readWithTools(
    file: File,
    content: Content,
    opened = new Map<string, OpenedPicture>(),
  ): Promise<Holdings> {
    const found: Required<Omit<Holdings, 'header'>> = {
      shapes: [],
      pictures: [],
      levels: [],
      openedSheets: [],
    };
    const frames: [string, Uint8Array][] = [];
    const used: File[] = [];
    let isIncomplete = false;
    const files = [...this.bytes.keys()];
    const find = (path: string) => {
      const part = files.find((other) => keyOf(other.name) === keyOf(path));
      const isPicture = formatsNamed(path).some(({ kind }) => kind === 'picture');
      const sheet = !part && isPicture ? opened.get(stem(keyOf(path))) : undefined;
      return { part, sheet, bytes: part ? this.bytes.get(part) : sheet?.bytes };
    };
    const open = (path: string) => {
      const { part, sheet, bytes } = find(path);
      if (part) used.push(part);
      if (sheet) found.openedSheets.push(sheet.id);
      isIncomplete = !bytes;
      return bytes;
    };
    try {
      read(content, {
        settings: {
          picture: traceSettings({}),
          curveTolerance: curveTolerance({}),
          strokes: this.withStrokes,
        },
        open,
        peek: (path) => find(path).bytes,
        tiledProject: () => files.find(({ name }) => keyOf(name).endsWith('.tiled-project'))?.name,
        warn: (warning) => this.warn(file, warning),
        take: ({ outline, member = stem(file.name), art }) => {
          // A frame opens as a picture does, so that it goes behind a shape of its name, or is traced.
          if (art) return void frames.push([member, art()]);
          found.shapes.push([member, toShape(outline) as unknown as Json]);
          for (const warning of outline.warnings) this.warn(file, warning);
        },
        takeLevel: ({ member = stem(file.name), items, origin }) =>
          void found.levels.push([member, { items: items as unknown as Json, origin }]),
      });
    } catch (error) {
      throw isIncomplete && content.format.kind !== 'bodies'
        ? new PartMissing(() => t().openTogether(messageOf(error)))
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
