// Lists the public API from the built package's type declarations, as a game's editor sees it.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root } from '../../scripts/lib/run.mjs';

/** Each entry of the package that has types, such as `hitpoly/cocos`, with its file of types. */
export function packageEntries() {
  const { name, exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return Object.entries(exports)
    .filter(([, files]) => files.types)
    .map(([subpath, files]) => ({ entry: name + subpath.slice(1), types: join(root, files.types.default) }));
}

/** The types that have methods, with the name that the reference gives to a value of each. */
const OWNERS = {
  World: 'world',
  Collider: 'collider',
  Group: 'group',
  Watch: 'watch',
  Navigation: 'nav',
  Snapshot: 'snapshot',
  SharedShape: 'sharedShape',
  HitpolyError: 'error',
};

/** Arguments that are a file, or an object of the host or the engine. Their keys are no options. */
const FOREIGN = ['wasm', 'instantiate', 'ctx', 'graphics', 'overlay', 'sprite', 'container', 'outlines'];

/**
 * Every function, method and property, as `{ entry, name, keys }`. `name` is `init` or `world.add`.
 * `keys` has the keys of the plain objects that it takes and gives, at any depth.
 */
export function publicApi() {
  const entries = packageEntries();
  const options = { strict: true, target: ts.ScriptTarget.ES2020, types: [], skipLibCheck: true };
  const program = ts.createProgram(entries.map(({ types }) => types), options);
  const checker = program.getTypeChecker();

  const isOurs = (symbol) =>
    symbol.declarations?.some((node) => !program.isSourceFileDefaultLibrary(node.getSourceFile()));
  const membersOf = (type) =>
    type.getProperties().filter((member) => isOurs(member) && member.name[0] !== '_');

  /** The types directly inside a type, and the keys that hold some of them. */
  function contentsOf(type) {
    if (type.isUnionOrIntersection()) return { members: [], inner: type.types };
    const isPlainObject = type.flags & ts.TypeFlags.Object && !(type.symbol?.name in OWNERS);
    if (!isPlainObject) return { members: [], inner: [] };
    const members = membersOf(type);
    const signatures = type.getCallSignatures();
    const inner = [
      ...[...members, ...signatures.flatMap((signature) => signature.parameters)]
        .filter(({ name }) => !FOREIGN.includes(name))
        .map((symbol) => checker.getTypeOfSymbol(symbol)),
      ...signatures.map((signature) => signature.getReturnType()),
      ...checker.getIndexInfosOfType(type).map((index) => index.type),
    ];
    return { members, inner };
  }

  function keysOf(types) {
    const [keys, reached] = [new Set(), new Set(types)];
    for (const type of reached) {
      const { members, inner } = contentsOf(type);
      members.forEach(({ name }) => keys.add(name));
      inner.forEach((next) => reached.add(next));
    }
    return [...keys];
  }

  function describe(exported) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const owner = OWNERS[exported.name];
    if (!owner) {
      const isValue = symbol.flags & ts.SymbolFlags.Value;
      return isValue ? [{ name: exported.name, keys: keysOf([checker.getTypeOfSymbol(symbol)]) }] : [];
    }
    const members = membersOf(checker.getDeclaredTypeOfSymbol(symbol)).map((member) => ({
      name: `${owner}.${member.name}`,
      keys: keysOf([checker.getTypeOfSymbol(member)]),
    }));
    if (exported.name !== 'World') return members;
    const [{ parameters }] = checker.getTypeOfSymbol(symbol).getConstructSignatures();
    const keys = keysOf(parameters.map((each) => checker.getTypeOfSymbol(each)));
    return [{ name: 'new World', keys }, ...members];
  }

  return entries.flatMap(({ entry, types }) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(types)))
      .flatMap(describe)
      .map((item) => ({ entry, ...item })),
  );
}
