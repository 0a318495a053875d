// Stand-ins for the nodes of Cocos and Laya, whose runtimes are not on npm. They have only what the adapters
// read, and keep their matrices up to date as they move.

class Size {
  constructor(
    readonly width: number,
    readonly height: number,
  ) {}
}

export const cocosFrame = (name: string, side: number) => ({
  name,
  isValid: true,
  originalSize: new Size(side, side),
  rect: new Size(side, side),
  offset: { x: 0, y: 0 },
});

export class CocosNode {
  readonly isValid = true;
  readonly activeInHierarchy = true;
  readonly position = { x: 0.5, y: 0.5, z: 0 };
  readonly worldMatrix = { m00: 1, m01: 0, m04: 0, m05: 1, m12: 0.5, m13: 0.5 };
  readonly _components = [];
  private readonly byName: Record<string, object> = {};

  constructor(
    readonly parent: CocosNode | null,
    spriteFrame?: ReturnType<typeof cocosFrame>,
  ) {
    if (!spriteFrame) return;
    const { width, height } = spriteFrame.rect;
    this.byName['cc.UITransform'] = { isValid: true, width, height, anchorX: 0.5, anchorY: 0.5 };
    this.byName['cc.Sprite'] = { isValid: true, spriteFrame, trim: true, type: 0, sizeMode: 1 };
  }

  getComponent(name: string): object | null {
    return this.byName[name] ?? null;
  }

  on(): void {}

  moveTo(x: number, y: number): void {
    this.worldMatrix.m12 = this.position.x = x;
    this.worldMatrix.m13 = this.position.y = y;
  }

  turnTo(angle: number): void {
    const matrix = this.worldMatrix;
    matrix.m00 = matrix.m05 = Math.cos(angle);
    matrix.m01 = Math.sin(angle);
    matrix.m04 = -matrix.m01;
  }
}

export const layaTexture = (url: string, side: number) => ({
  url,
  sourceWidth: side,
  sourceHeight: side,
  offsetX: 0,
  offsetY: 0,
  width: side,
  height: side,
});

export class LayaSprite {
  x = 0;
  y = 0;
  readonly pivotX = 0;
  readonly pivotY = 0;
  readonly width = 0;
  readonly height = 0;
  readonly destroyed = false;
  readonly active = true;
  readonly scrollRect = null;
  readonly stage: LayaSprite;
  transform: Record<'a' | 'b' | 'c' | 'd', number> | null = null;

  constructor(
    readonly _parent: LayaSprite | null,
    readonly _texture: ReturnType<typeof layaTexture> | null = null,
  ) {
    this.stage = _parent ? _parent.stage : this;
  }

  get texture(): object | null {
    return this._texture;
  }

  on(): void {}

  moveTo(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  turnTo(angle: number): void {
    const matrix = (this.transform ??= { a: 1, b: 0, c: 0, d: 1 });
    matrix.a = matrix.d = Math.cos(angle);
    matrix.b = Math.sin(angle);
    matrix.c = -matrix.b;
  }
}
