// Gives entries that share a name as much of their path as tells them apart: `run/3` and `jump/3`.

import { dirname, resolve, sep } from 'node:path';
import { FORMATS } from '../js/formats';
import type { Entry } from './entry';

/** An entry, and the folders of its path that are not yet in its name. A member's file counts as one. */
interface Claim {
  entry: Entry;
  unused: string[];
}

export interface NamingResult {
  kept: Entry[];
  renamed: Entry[];
  /** Entries that no path tells from another, each with the entry that keeps the name. */
  lost: [loser: Entry, winner: Entry][];
}

export function nameApart(entries: Entry[]): NamingResult {
  const before = entries.map(({ name }) => name);
  const claims = entries.map(claimOf);
  let clashes = clashesAmong(claims);
  for (;;) {
    const growing = clashes.flatMap(needingLongerNames);
    if (growing.length === 0) break;
    for (const { entry, unused } of growing) entry.name = `${unused.pop()}/${entry.name}`;
    clashes = clashesAmong(claims);
  }
  const lost = clashes.flatMap((clash) => {
    const [winner, ...losers] = clash.map(({ entry }) => entry).sort((a, b) => rank(a) - rank(b));
    return losers.map((loser): [Entry, Entry] => [loser, winner]);
  });
  const losers = new Set(lost.map(([loser]) => loser));
  return {
    kept: entries.filter((entry) => !losers.has(entry)),
    renamed: entries.filter((entry, index) => !losers.has(entry) && entry.name !== before[index]),
    lost,
  };
}

/** Of `rock.png` and `rock.webp`, the one whose format comes first in the table keeps the name. */
const rank = ({ input }: Entry) => FORMATS.findIndex((format) => format === input.format);

function claimOf(entry: Entry): Claim {
  const { input, name, shortName, isMember } = entry;
  const folders = dirname(resolve(input.path)).normalize().split(sep).filter(Boolean);
  const path = isMember ? [...folders, input.name] : folders;
  // With --full-names, the end of the path is in the name already.
  const usedCount = name.split('/').length - shortName.split('/').length;
  return { entry, unused: path.slice(0, path.length - usedCount) };
}

function clashesAmong(claims: Claim[]): Claim[][] {
  const byName = new Map<string, Claim[]>();
  for (const claim of claims) {
    if (!byName.has(claim.entry.name)) byName.set(claim.entry.name, []);
    byName.get(claim.entry.name)?.push(claim);
  }
  return [...byName.values()].filter((group) => group.length > 1);
}

function needingLongerNames(clash: Claim[]): Claim[] {
  // The folders that all of them share tell nothing apart.
  const [{ unused: first }] = clash;
  const difference = first.findIndex((folder, depth) => clash.some(({ unused }) => unused[depth] !== folder));
  const sharedCount = difference < 0 ? first.length : difference;
  const deeper = clash.filter(({ unused }) => unused.length > sharedCount);
  // An engine knows a frame by its name alone, and a picture by its path too. So one frame keeps its name.
  const members = deeper.filter(({ entry }) => entry.isMember && entry.name === entry.shortName);
  const isKept = deeper.length === clash.length && members.length === 1;
  return isKept ? deeper.filter((claim) => claim !== members[0]) : deeper;
}
