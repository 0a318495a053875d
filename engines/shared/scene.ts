// One world's view of an engine's scene graph: which nodes are in play, and where they are in the world.
//
// Most engines update their global matrices only when they render, so local transforms are composed here.
// Each container is read once in a pass, for all its children.

import { Container } from './container';
import { type Departures, departuresOf } from './departures';
import type { Engine } from './engine';
import { FrameChanges } from './frame-changes';
import { copyMatrix, flatten, invert, multiply, setIdentity, Transform } from './transform';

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
  readonly top = new Container();
  private readonly nodes = new WeakMap<Node, SceneNode<Node>>();
  private readonly frames = new WeakMap<object, FrameChanges>();

  constructor(readonly engine: Engine<Node>) {}

  nodeFor(node: Node): SceneNode<Node> {
    let known = this.nodes.get(node);
    if (!known) this.nodes.set(node, (known = new SceneNode(this, node)));
    return known;
  }

  changesOf(frame: object): FrameChanges {
    let known = this.frames.get(frame);
    if (!known) this.frames.set(frame, (known = new FrameChanges(this, frame)));
    return known;
  }

  beginPass(isSyncing: boolean): void {
    const { engine } = this;
    const { matrix } = this.top;
    this.pass++;
    this.isSyncing = isSyncing;
    if (this.space && engine.isDestroyed(this.space)) this.space = null;
    setIdentity(matrix);
    for (let node = this.space; node; node = engine.hasGlobalTransforms ? null : engine.parentOf(node)) {
      engine.readTransform(node, step);
      flatten(step);
      multiply(step, matrix, matrix);
    }
    if (this.space) invert(matrix, matrix);
    matrix.isPose = this.space === null;
    this.top.accept(this.pass);
  }
}

/** A sprite or one of its ancestors. */
export class SceneNode<Node extends object> {
  /** This field and the next three are as the last `update` found them. */
  parent: SceneNode<Node> | null = null;
  hasHadParent = false;
  isInPlay = false;
  /** The last pass that found that the node, or an ancestor, had left play since the pass before. */
  leftIn = -1;
  /** The last pass that changed any of the four fields above. */
  changedIn = -1;
  /** Made when a child is first read. */
  container: Container | undefined = undefined;
  containerReadIn = -1;
  /** How far, in the world, the node's collider moves it in the pass `movedIn`. */
  moveX = 0;
  moveY = 0;
  movedIn = -1;
  readonly departures: Departures;
  private deactivations: number;
  private removals: number;
  private parentLeftIn = -1;
  private updatedIn = -1;
  /** Whether the pass `containerReadIn` was a `sync`. */
  private wasReadBySync = false;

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
    if (this.isInPlay && !isInPlay) this.leftIn = scene.pass;
    if (hasNewParent || isInPlay !== this.isInPlay || this.leftIn === scene.pass) this.changedIn = scene.pass;
    this.isInPlay = isInPlay;
  }

  /** Places the node's space in the world. Call `update` first. */
  readTransform(out: Transform): void {
    this.scene.engine.readTransform(this.node, out);
    this.toWorld(out);
  }

  /** Takes what the engine's `readTransform` gave for this node into the world. Call `update` first. */
  toWorld(transform: Transform): void {
    const outer = this.readOuter();
    if (this.node !== this.scene.space) return outer.apply(transform);
    const { anchorX, anchorY } = transform;
    setIdentity(transform);
    transform.e = transform.anchorX = anchorX;
    transform.f = transform.anchorY = anchorY;
  }

  /** The space that the engine gives this node's transform in. Call `update` first. */
  readOuter(): Container {
    const { scene, parent } = this;
    if (parent === null) return scene.top;
    if (parent.containerReadIn !== scene.pass) parent.readContainer();
    return scene.engine.hasGlobalTransforms ? scene.top : (parent.container as Container);
  }

  /** Brings the node and its `container` up to date. It is called once in a pass, for all its children. */
  readContainer(): void {
    const { pass, isSyncing } = this.scene;
    const container = this.container || (this.container = new Container());
    if (this.wasReadBySync) copyMatrix(container.matrix, container.previous);
    this.update();
    this.readTransform(container.matrix);
    container.accept(pass);
    if (this.containerReadIn < 0) copyMatrix(container.matrix, container.previous);
    this.containerReadIn = pass;
    this.wasReadBySync = isSyncing;
  }
}
