// One world's view of an engine's scene graph: which nodes are in play, and where they are in the world.
//
// Most engines update their global matrices only when they render, so local transforms are composed here.
// Each container is read once in a pass, for all its children.

import { type Departures, departuresOf } from './departures';
import type { Engine } from './engine';
import {
  copyMatrix,
  flatten,
  IDENTITY,
  invert,
  Matrix,
  multiply,
  poseToMatrix,
  Transform,
} from './transform';

const step = new Transform();

export class Scene<Node extends object> {
  /** Counts up whenever the nodes may have changed since they were last read. */
  pass = 0;
  /** Whether this pass is a `sync`, which places every collider. */
  isSyncing = false;
  hasSeenStage = false;
  /** The container that `setSpace` measures the world in. */
  space: Node | null = null;
  /** Takes the top of the scene into the world. It is the identity unless there is a `space`. */
  readonly top = new Matrix();
  private readonly nodes = new WeakMap<Node, SceneNode<Node>>();

  constructor(readonly engine: Engine<Node>) {}

  nodeFor(node: Node): SceneNode<Node> {
    let known = this.nodes.get(node);
    if (!known) this.nodes.set(node, (known = new SceneNode(this, node)));
    return known;
  }

  beginPass(isSyncing: boolean): void {
    const { engine, top } = this;
    this.pass++;
    this.isSyncing = isSyncing;
    if (this.space && engine.isDestroyed(this.space)) this.space = null;
    copyMatrix(IDENTITY, top);
    for (let node = this.space; node; node = engine.hasGlobalTransforms ? null : engine.parentOf(node)) {
      engine.readTransform(node, step);
      flatten(step);
      multiply(step, top, top);
    }
    if (this.space) invert(top, top);
  }
}

/** Where a node that has children is in the world. */
export class Container {
  /** As last read, and always flattened. */
  readonly matrix = new Transform();
  /** The matrix at the `sync` before that read. */
  readonly previous = new Matrix();
  /** Whether the matrix is a rotation after two scales of one size, and so skews no child. */
  private isUniform = false;
  private scaleX = 1;
  private scaleY = 1;
  private readIn = -1;
  private wasReadBySync = false;

  read<Node extends object>(owner: SceneNode<Node>): void {
    const { matrix } = this;
    const { pass, isSyncing } = owner.scene;
    if (this.readIn === pass) return;
    if (this.wasReadBySync) copyMatrix(matrix, this.previous);
    owner.readTransform(matrix);
    this.isUniform = matrix.isPose && Math.abs(matrix.a) === Math.abs(matrix.d);
    this.scaleX = matrix.a;
    this.scaleY = matrix.d;
    flatten(matrix);
    if (this.readIn < 0) copyMatrix(matrix, this.previous);
    this.readIn = pass;
    this.wasReadBySync = isSyncing;
  }

  /** Takes a child's transform from this container's space into the world. */
  apply(child: Transform): void {
    const { matrix, scaleX, scaleY } = this;
    if (!(child.isPose && this.isUniform)) {
      poseToMatrix(child);
      return multiply(matrix, child, child);
    }
    const { e, f } = child;
    child.e = matrix.a * e + matrix.c * f + matrix.e;
    child.f = matrix.b * e + matrix.d * f + matrix.f;
    child.rotation = scaleX === scaleY ? matrix.rotation + child.rotation : matrix.rotation - child.rotation;
    child.a *= scaleX;
    child.d *= scaleY;
  }
}

/** A sprite or one of its ancestors. */
export class SceneNode<Node extends object> {
  /** As of the last `update`, as are the next three. */
  parent: SceneNode<Node> | null = null;
  hasHadParent = false;
  isInPlay = false;
  /** The last pass that found that the node, or an ancestor, had left play since the pass before. */
  leftIn = -1;
  /** Made when a child is first read. */
  container: Container | undefined = undefined;
  /** How far, in the world, the node's collider moves it in the pass `movedIn`. */
  moveX = 0;
  moveY = 0;
  movedIn = -1;
  private readonly departures: Departures;
  private deactivations: number;
  private removals: number;
  private parentLeftIn = -1;
  private updatedIn = -1;

  constructor(
    readonly scene: Scene<Node>,
    readonly node: Node,
  ) {
    this.departures = departuresOf(node, scene.engine.watch);
    this.deactivations = this.departures.deactivations;
    this.removals = this.departures.removals;
  }

  /** Finds the node's parent, and whether the node is in play or has left it. */
  update(): void {
    const { scene, node, departures } = this;
    if (this.updatedIn === scene.pass) return;
    this.updatedIn = scene.pass;
    const parentNode = scene.engine.parentOf(node);
    const hasNewParent = parentNode !== (this.parent === null ? null : this.parent.node);
    if (hasNewParent) {
      this.parent = parentNode && scene.nodeFor(parentNode);
      this.hasHadParent = true;
    }
    if (this.deactivations !== departures.deactivations || this.removals !== departures.removals) {
      // A node that went straight from one parent to another has not left play.
      if (this.deactivations !== departures.deactivations || !hasNewParent) this.leftIn = scene.pass;
      this.deactivations = departures.deactivations;
      this.removals = departures.removals;
    }
    const { parent } = this;
    if (parent !== null) {
      parent.update();
      // What a new parent did before it had this child does not concern the child.
      if (parent.leftIn !== this.parentLeftIn) {
        if (!hasNewParent) this.leftIn = scene.pass;
        this.parentLeftIn = parent.leftIn;
      }
    }
    const isInPlay =
      parent === null ? scene.engine.isStage(node, this) : parent.isInPlay && scene.engine.isActive(node);
    if (isInPlay === this.isInPlay) return;
    if (!isInPlay) this.leftIn = scene.pass;
    this.isInPlay = isInPlay;
  }

  /** Places the node's space in the world. Call `update` first. */
  readTransform(out: Transform): void {
    const { scene, node, parent } = this;
    const { engine, space } = scene;
    engine.readTransform(node, out);
    const container = parent && (parent.container || (parent.container = new Container()));
    if (parent && container) container.read(parent);
    if (node === space) {
      copyMatrix(IDENTITY, out);
      out.isPose = true;
      out.rotation = 0;
      out.e = out.anchorX;
      out.f = out.anchorY;
    } else if (container && !engine.hasGlobalTransforms) {
      container.apply(out);
    } else if (space) {
      poseToMatrix(out);
      multiply(scene.top, out, out);
    }
  }
}
