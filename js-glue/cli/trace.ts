// `hitpoly trace`. Every file is tried, so that one run names every fault; the shapes are written only
// if there was none.

import { toShape } from '../tools/shape';
import type { OutlineShape } from '../tools/types';
import { UsageError } from './flags';
import type { TraceRequest } from './flags';
import { findInputs, identity } from './inputs';
import type { Input, Listener } from './inputs';
import { WriteError, shapesFile, writeAtomically } from './output';
import { previewWriter } from './previews';
import { causeOf, count, summary, tell } from './report';
import { outlineFile } from './sources';
import type { Found } from './sources';

/** Returns whether all went well. */
export function traceFiles(request: TraceRequest): boolean {
  const { out, quiet } = request;
  let faults = 0;
  const listener: Listener = {
    warn: (path, message) => tell(`warning: ${path}: ${message}`),
    fail(path, error) {
      faults++;
      tell(`error: ${path}: ${causeOf(error)}`);
    },
  };
  const inputs = findInputs(request.paths, out, listener);
  if (inputs.length === 0 && faults === 0) {
    listener.fail(request.paths.join(', '), new Error('No PNG, SVG, PSD or atlas JSON is there.'));
  }
  if (out !== undefined && inputs.some(({ path }) => identity(path) === identity(out))) {
    throw new UsageError(`--out is "${out}", which is also an input: give another name.`);
  }

  const shapes = new Map<string, OutlineShape>();
  const origins = new Map<string, string>();
  const writePreview = request.preview === undefined ? undefined : previewWriter(request.preview);
  const isCapped = request.picture.maxPoints !== undefined;
  inputs.forEach((input, index) => {
    const progress = inputs.length > 1 ? `[${index + 1}/${inputs.length}] ` : '';
    const warn = (message: string) => listener.warn(input.path, message);
    const take = (found: Found) => {
      const { outline } = found;
      const name = nameOf(input, found, request.fullNames);
      if (origins.has(name)) {
        const remedy = request.fullNames ? 'Rename one.' : 'Rename one, or try --full-names.';
        const clash = `The name "${name}" is taken by a shape from ${origins.get(name)}. ${remedy}`;
        return listener.fail(input.path, new Error(clash));
      }
      origins.set(name, input.path);
      shapes.set(name, toShape(outline));
      if (!quiet) tell(`${progress}${name}: ${summary(outline, isCapped)}`);
      for (const warning of outline.warnings) warn(name === input.name ? warning : `${name}: ${warning}`);
      // Only pictures have an error, and only they obey the cap.
      if (outline.error === undefined && outline.pointCount > (request.picture.maxPoints ?? Infinity)) {
        warn(`--max-points is for pictures: raise --tolerance to give "${name}" fewer points.`);
      }
      writePreview?.(name, found.preview());
    };
    try {
      outlineFile(input.path, request, { take, warn });
    } catch (error) {
      if (error instanceof WriteError) throw error;
      listener.fail(input.path, error);
    }
  });

  if (faults > 0) {
    tell(`${count(faults, 'error')}, so ${out === undefined ? 'no shapes were' : `${out} was not`} written.`);
  } else if (out === undefined) {
    process.stdout.write(shapesFile(shapes));
  } else {
    writeAtomically(out, shapesFile(shapes, out));
    if (!quiet) tell(`Wrote ${count(shapes.size, 'shape')} to ${out}.`);
  }
  return faults === 0;
}

function nameOf(input: Input, { member, cell }: Found, isFull: boolean): string {
  const file = isFull ? input.fullName : input.name;
  if (member !== undefined) return isFull ? `${file}/${member}` : member;
  return cell === undefined ? file : `${file}_${cell}`;
}
