// The user's work, and its undo history. A project is never changed, only replaced.

import type { Point } from 'hitpoly';
import { levelsOf } from './levels';
import type { Json, JsonObject } from './outline';

export interface TraceSettings {
  threshold: number;
  tolerance: number;
  holes: boolean;
}

export type RingTool = 'pen' | 'hole';

/** One named shape. */
export interface Entry {
  /** The same through every edit, renaming included. */
  id: string;
  name: string;
  /** null until something is drawn. */
  shape: Json;
  /** The id of its picture. */
  picture?: string;
  settings: TraceSettings;
  /** The points of a ring that is not closed yet. */
  draft: Point[];
  /** What that ring is to become. */
  draftTool: RingTool;
  /** Whether its shape is anything but the plain trace of its picture. */
  isEdited: boolean;
}

export interface Project {
  entries: Entry[];
  /** The index of the entry on the stage. */
  current: number;
  /** The shapes file's own keys besides `shapes`. */
  header: JsonObject;
  fileName: string;
}

export const EMPTY_PROJECT: Project = { entries: [], current: 0, header: {}, fileName: 'shapes.json' };

const UNDO_STEPS = 200;

export const isEmpty = ({ entries, header }: Project) => entries.length + levelsOf(header).length === 0;

export const newId = () => Math.random().toString(36).slice(2);

export function newEntry(name: string): Entry {
  const settings = { threshold: 128, tolerance: 1, holes: true };
  return { id: newId(), name, shape: null, settings, draft: [], draftTool: 'pen', isEdited: false };
}

export function unusedName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let n = 2; isTaken(name); n++) name = `${wanted}-${n}`;
  return name;
}

/** The entry on the stage stays there if it can, and else the next takes its place. */
export function withoutEntries(project: Project, unwanted: Set<Entry | undefined>): Project {
  const isKept = (entry: Entry) => !unwanted.has(entry);
  const entries = project.entries.filter(isKept);
  const before = project.entries.slice(0, project.current).filter(isKept).length;
  return { ...project, entries, current: Math.max(Math.min(before, entries.length - 1), 0) };
}

/** Adds an entry, or replaces the one of that name, and puts it on the stage. */
export function withEntry(project: Project, entry: Entry): Project {
  const found = project.entries.findIndex((other) => other.name === entry.name);
  const current = found < 0 ? project.entries.length : found;
  const entries = [...project.entries];
  entries[current] = entry;
  return { ...project, entries, current };
}

export class History {
  /** What is on screen. In the middle of a drag it is ahead of the last step. */
  project: Project;
  private settled: Project;
  private future: Project[] = [];

  constructor(
    project: Project,
    /** What undo goes back through, oldest first. */
    readonly past: Project[],
    private readonly onChange: (isSettled: boolean) => void,
  ) {
    this.project = this.settled = project;
  }

  get entry(): Entry | undefined {
    return this.project.entries[this.project.current];
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Shows a change to the current entry. Any number of these and a `commit` make one step. */
  preview(change: Partial<Entry>): void {
    const { entries, current } = this.project;
    const changed = entries.map((entry, i) => (i === current ? { ...entry, ...change } : entry));
    this.project = { ...this.project, entries: changed };
    this.onChange(false);
  }

  commit(project = this.project): void {
    if (project === this.settled) return;
    this.past.push(this.settled);
    if (this.past.length > UNDO_STEPS) this.past.shift();
    this.future = [];
    this.settle(project);
  }

  edit(change: Partial<Entry>): void {
    this.preview(change);
    this.commit();
  }

  /** Drops what was only previewed. */
  cancel(): void {
    this.settle(this.settled);
  }

  /** Looking at another entry is not a step. */
  show(current: number): void {
    this.settle({ ...this.settled, current });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Project[], to: Project[]): void {
    const project = from.pop();
    if (!project) return;
    to.push(this.settled);
    this.settle(project);
  }

  private settle(project: Project): void {
    this.project = this.settled = project;
    this.onChange(true);
  }
}
