// Updates a shapes file that is there already, as a three-way merge. The file records a hash of all that
// `trace` made. What still has its hash is replaced, and what does not was edited by a person, and is kept.

import { createHash } from 'node:crypto';
import { isRecord } from '../js/shapes-file';
import type { Entry } from './entry';
import type { Stored } from './stored-file';

export interface MergeRules {
  /** The path that the file records for an entry's input. */
  sourceOf(entry: Entry): string;
  /** Whether a source is still on the disk, though this run did not read it. */
  isUnread(source: string): boolean;
  replacesEdits: boolean;
}

/** Names, by what became of them. */
export interface Changes {
  kept: string[];
  /** Kept too, although their source now gives something else. */
  outdated: string[];
  /** Kept too, under the name that their source has now. */
  moved: string[];
  /** Edited, or possibly edited, and replaced. */
  replaced: string[];
  removed: string[];
}

export const noChanges = (): Changes => ({ kept: [], outdated: [], moved: [], replaced: [], removed: [] });

/** The order of keys and the spelling of numbers, which editors and formatters change, do not count. */
function hashOf(value: unknown): string {
  const sorted = (_: string, inner: unknown) =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner;
  return createHash('sha256').update(JSON.stringify(value, sorted)).digest('hex').slice(0, 10);
}

const wasEdited = (stored?: Stored) => stored !== undefined && hashOf(stored.value) !== stored.traced?.hash;

/** Merges the shapes, or the levels, and adds to `changes`. */
export function merge(
  old: Map<string, Stored>,
  entries: Entry[],
  rules: MergeRules,
  changes: Changes,
): Map<string, Stored> {
  const isPartial = [...old.values()].some(({ traced }) => traced && rules.isUnread(traced.source));
  const newNames = followRenames(old, entries, rules, isPartial);
  const merged = new Map<string, Stored>();
  for (const entry of entries) {
    const { name, value, uuids, padding, origin } = entry;
    merged.set(name, {
      value,
      uuids,
      padding,
      origin,
      traced: { source: rules.sourceOf(entry), hash: hashOf(value) },
    });
  }
  for (const [oldName, stored] of old) {
    const name = newNames.get(oldName) ?? oldName;
    const fresh = merged.get(name);
    const isEdited = wasEdited(stored);
    if (!fresh) {
      const isKept = isEdited || (stored.traced && rules.isUnread(stored.traced.source));
      if (isKept) merged.set(name, stored);
      else changes.removed.push(name);
      if (isEdited) changes.kept.push(name);
    } else if (isEdited && hashOf(stored.value) !== fresh.traced?.hash) {
      if (rules.replacesEdits) {
        changes.replaced.push(name);
        continue;
      }
      fresh.value = stored.value;
      changes.kept.push(name);
      if (name !== oldName) changes.moved.push(`${oldName} → ${name}`);
      if (stored.traced && stored.traced.hash !== fresh.traced?.hash) changes.outdated.push(name);
    }
  }
  if (!isPartial) return merged;
  // Tracing one more picture should not move every other line of the file.
  const order = new Map([...old.keys()].map((name, index) => [name, index]));
  const place = (name: string) => order.get(name) ?? order.size;
  return new Map([...merged].sort(([a], [b]) => place(a) - place(b)));
}

/**
 * Maps old names to new ones, where a picture has gained or lost folders in its name. A run that reads
 * only some sources cannot see every clash, so there the entry gets back its longer, old name.
 */
function followRenames(
  old: Map<string, Stored>,
  entries: Entry[],
  rules: MergeRules,
  isPartial: boolean,
): Map<string, string> {
  const taken = new Set(entries.map(({ name }) => name));
  const unchanged = new Set(
    entries
      .filter((entry) => old.get(entry.name)?.traced?.source === rules.sourceOf(entry))
      .map(({ name }) => name),
  );
  const candidates = entries.filter(({ name }) => !unchanged.has(name));
  const newNames = new Map<string, string>();
  for (const [oldName, { traced }] of old) {
    if (!traced || unchanged.has(oldName)) continue;
    const index = candidates.findIndex(
      (entry) => `/${oldName}`.endsWith(`/${entry.shortName}`) && rules.sourceOf(entry) === traced.source,
    );
    if (index < 0) continue;
    const [entry] = candidates.splice(index, 1);
    if (isPartial && oldName.length > entry.name.length && !taken.has(oldName)) entry.name = oldName;
    // An edited shape that has the new name already must not be overwritten by this one.
    else if (!wasEdited(old.get(entry.name))) newNames.set(oldName, entry.name);
  }
  return newNames;
}
