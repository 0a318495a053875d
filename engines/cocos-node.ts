// What the adapter uses of a node in Cocos Creator 2.4 and 3.

/** A node's size and anchor: its UITransform in Creator 3, and the node itself in Creator 2. */
export interface Box {
  readonly isValid: boolean;
  readonly width: number;
  readonly height: number;
  readonly anchorX: number;
  readonly anchorY: number;
}

interface AnyNode {
  readonly name: string;
  readonly isValid: boolean;
  readonly activeInHierarchy: boolean;
  readonly parent: Node | null;
  readonly children: readonly Node[];
  readonly _components: readonly object[];
  getComponent(className: string): unknown;
  setPosition(x: number, y: number, z: number): void;
  on(event: string, listener: () => void): unknown;
}

interface Node2 extends AnyNode, Box {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly _worldMatrix: { readonly m: ArrayLike<number> };
  _updateWorldMatrix(): void;
}

interface Node3 extends AnyNode {
  readonly position: { readonly x: number; readonly y: number; readonly z: number };
  readonly worldMatrix: Readonly<Record<'m00' | 'm01' | 'm04' | 'm05' | 'm12' | 'm13', number>>;
}

export type Node = Node2 | Node3;

export const isCreator2 = (node: Node): node is Node2 => (node as Node2)._updateWorldMatrix !== undefined;
