// The public calls, for any engine: their argument checks, and the choice of where a shape comes from.

import type { Collider, World } from '../../js-glue/api';
import { HitpolyError, invalidArgument } from '../../js-glue/errors';
import type { Shape } from '../../js-glue/types';
import type { AttachOptions } from './api';
import { Attachments } from './attachments';
import type { Engine, OutlineSource, PictureReader } from './engine';
import { keyOf } from './keys';
import { type FileOutlines, isShapesFile, type Outline, outlineOf } from './outlines';
import { drawThrough, type DrawLine } from './overlay';
import { PictureSource } from './picture-source';
import { boundingBoxSlots, SkeletonPose, type SkeletonReader, SlotSource } from './skeleton';
import { flatten, Transform } from './transform';

/** The most candidates that an error lists. */
const MAX_LISTED = 8;

export interface AdapterEngine<Node extends object> extends Engine<Node> {
  /** Whether any node may be given a picture later, so that `attach` waits for one. */
  mayGetPicture?: true;
  /** For error messages. */
  labelOf(node: Node): string;
  /** The Spine skeleton that this very node shows, if it shows one. */
  skeletonReader(node: Node): SkeletonReader | undefined;
  /** For an engine whose editor draws colliders: their shape, if that is what `outlines` asks for. */
  drawnColliders?(sprite: object, node: Node, outlines: unknown): OutlineSource | undefined;
}

export function createAdapter<Node extends object>(engine: AdapterEngine<Node>) {
  const attachmentsOf = <Data>(world: World<Data>) => Attachments.of(world as World<unknown>, engine);

  function liveNode(name: string, sprite: unknown): Node {
    const node = engine.nodeOf(Object(sprite) as Record<string, unknown>);
    if (engine.isDestroyed(Object(sprite) as object) && node !== undefined) {
      throw new HitpolyError('INVALID_ARGUMENT', `${name} is destroyed: pass a live one.`);
    }
    if (!node) throw invalidArgument(name, sprite, engine.expected);
    return node;
  }

  /** The node if it passes the test, or else its only descendant that does, as in a prefab. */
  function selfOrOnlyDescendant(node: Node, test: (each: Node) => boolean, what: string): Node | undefined {
    if (test(node)) return node;
    const within = (parent: Node): Node[] =>
      engine
        .childrenOf(parent)
        .reduce<Node[]>((all, child) => all.concat(test(child) ? [child] : [], within(child)), []);
    const found = within(node);
    if (found.length < 2) return found[0];
    const labels = found.slice(0, MAX_LISTED).map((each) => `"${engine.labelOf(each)}"`);
    const problem = `sprite has no ${what} of its own, and ${found.length} nodes inside it have one`;
    throw new HitpolyError('INVALID_ARGUMENT', `${problem}: pass one of ${labels.join(', ')}.`);
  }

  function openSource<Data>(world: World<Data>, sprite: object, node: Node, outlines: unknown) {
    const source = engine.drawnColliders && engine.drawnColliders(sprite, node, outlines);
    if (source) return { source, drawn: node };
    const attachments = attachmentsOf(world);
    const sourceOf = (reader: PictureReader, shapes: FileOutlines | Outline) =>
      new PictureSource(world as World<unknown>, attachments.scene, reader, shapes);
    if (!isShapesFile(outlines)) {
      // `null` and `undefined` would mean "hits nothing" further on, so let the core refuse them here.
      if (!outlines) world.shape(outlines as Shape);
      const outline = outlineOf(outlines as Shape);
      return { source: sourceOf(engine.pictureReader(node, outline.width === 0), outline), drawn: node };
    }
    const drawn = selfOrOnlyDescendant(node, engine.showsPicture, 'frame') || (engine.mayGetPicture && node);
    if (!drawn) {
      throw new HitpolyError(
        'INVALID_ARGUMENT',
        'sprite has no frame to choose an outline by: pass one shape.',
      );
    }
    const file = attachments.outlinesOf(outlines);
    return { source: sourceOf(engine.pictureReader(drawn, false), file), drawn };
  }

  return {
    attach<Data>(
      world: World<Data>,
      sprite: object,
      outlines?: unknown,
      options?: AttachOptions,
    ): Collider<Data> {
      const attachments = attachmentsOf(world);
      const node = liveNode('sprite', sprite);
      const open = () => openSource(world, sprite, node, outlines);
      return attachments.attach({
        sprite,
        node,
        key: keyOf(outlines, options),
        options,
        open,
      }) as Collider<Data>;
    },

    attachSkeleton<Data>(
      world: World<Data>,
      sprite: object,
      options?: AttachOptions,
    ): Record<string, Collider<Data>> {
      const attachments = attachmentsOf(world);
      const node = liveNode('sprite', sprite);
      const drawn = selfOrOnlyDescendant(node, (each) => !!engine.skeletonReader(each), 'skeleton');
      const reader = drawn && engine.skeletonReader(drawn);
      if (!reader)
        throw new HitpolyError('INVALID_ARGUMENT', 'sprite has no Spine skeleton: pass one that has.');
      const slots = boundingBoxSlots(reader);
      const pose = new SkeletonPose(reader, attachments.scene);
      const colliders: Record<string, Collider<Data>> = {};
      for (const slot of slots) {
        const open = () => ({ source: new SlotSource(pose, slot), drawn });
        const value = attachments.attach({ sprite, node, key: keyOf({ slot }, options), options, open });
        // An assignment would lose a slot named "__proto__".
        Object.defineProperty(colliders, slot, {
          value,
          enumerable: true,
          writable: true,
          configurable: true,
        });
      }
      return colliders;
    },

    sync: <Data>(world: World<Data>): void => attachmentsOf(world).sync(),

    moveSprites: <Data>(world: World<Data>): void => attachmentsOf(world).moveSprites(),

    setSpace<Data>(world: World<Data>, container: object | null): void {
      attachmentsOf(world).setSpace(container === null ? null : liveNode('container', container));
    },

    /** Passes what `world.draw` draws to `stroke`, in the space of `overlay`. */
    drawOn<Data>(world: World<Data>, overlay: Node, stroke: DrawLine): void {
      const { scene } = attachmentsOf(world);
      const node = scene.nodeFor(overlay);
      const transform = new Transform();
      scene.beginPass(false);
      node.update();
      node.readTransform(transform);
      flatten(transform);
      drawThrough(world, transform, stroke);
    },
  };
}
