// Keeps the project and its pictures in IndexedDB, and keeps every tab of the editor on the same project.

import { addPicture, pictureOf } from './pictures';
import { EMPTY_PROJECT, newEntry } from './project';
import type { Project } from './project';

const DATABASE = 'hitpoly-editor';
const VERSION = 1;
const PROJECT = 'project';
const PICTURES = 'pictures';
/** A second key in the project's store. */
const PAST = 'past';
/** Enough that a reload makes no deletion final, and few enough to write at every step. */
const STORED_STEPS = 20;

export interface Work {
  project: Project;
  /** The last steps of undo. */
  past: Project[];
}

/** Entries that were stored by hitpoly 0.1 have no `id` and no `draftTool`. */
function completed(project: Project): Project {
  return { ...project, entries: project.entries.map((entry) => ({ ...newEntry(entry.name), ...entry })) };
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Storage {
  private readonly tabs = new BroadcastChannel(DATABASE);

  private constructor(private readonly database: IDBDatabase) {}

  static async open(): Promise<Storage> {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => {
      for (const store of [PROJECT, PICTURES]) request.result.createObjectStore(store);
    };
    return new Storage(await result(request));
  }

  /** Without this, a tab left open would later overwrite what was done in another. */
  onSavedElsewhere(listener: () => void): void {
    this.tabs.onmessage = listener;
  }

  async load(): Promise<Work> {
    const transaction = this.database.transaction([PROJECT, PICTURES]);
    const [project = EMPTY_PROJECT, past = [], ids, files] = await Promise.all([
      result<Project | undefined>(transaction.objectStore(PROJECT).get(PROJECT)),
      result<Project[] | undefined>(transaction.objectStore(PROJECT).get(PAST)),
      result(transaction.objectStore(PICTURES).getAllKeys()),
      result<Blob[]>(transaction.objectStore(PICTURES).getAll()),
    ]);
    // A picture that no longer decodes must not take the outlines with it.
    await Promise.allSettled(files.map((file, i) => addPicture(file, String(ids[i]))));
    return { project: completed(project), past };
  }

  /** Writes all or nothing, and rejects whether the browser fails at once or later. */
  async save(work: Work): Promise<void> {
    const transaction = this.database.transaction([PROJECT, PICTURES], 'readwrite');
    const finished = new Promise((resolve, reject) => {
      transaction.onabort = () => reject(transaction.error);
      transaction.oncomplete = resolve;
    });
    await Promise.all([
      finished,
      write(transaction, work).catch(() => transaction.error ?? transaction.abort()),
    ]);
    this.tabs.postMessage(null);
  }
}

async function write(transaction: IDBTransaction, { project, past }: Work): Promise<void> {
  const steps = past.slice(-STORED_STEPS);
  transaction.objectStore(PROJECT).put(project, PROJECT);
  transaction.objectStore(PROJECT).put(steps, PAST);
  const pictures = transaction.objectStore(PICTURES);
  const entries = [...steps, project].flatMap((step) => step.entries);
  const wanted = new Map(entries.map((entry) => [entry.picture, pictureOf(entry)]));
  for (const id of await result(pictures.getAllKeys())) if (!wanted.delete(String(id))) pictures.delete(id);
  for (const [id, picture] of wanted) if (picture) pictures.put(picture.file, id);
}
