// Stand-ins for the nodes of Cocos and Laya, whose runtimes are not on npm. They hold a node's properties, as
// written in a test or as recorded from a real engine, and have only the methods that the adapters call.

export function cocosNode({
  worldMatrix,
  _worldMatrix,
  components = [],
  children = [],
  parent = null,
  ...rest
} = {}) {
  const listeners = [];
  const node = {
    ...{
      name: 'node',
      isValid: true,
      activeInHierarchy: true,
      parent,
      children,
      position: { x: 0, y: 0, z: 0 },
    },
    ...(_worldMatrix
      ? { _worldMatrix, _updateWorldMatrix() {}, x: 0, y: 0, ...rest.UITransform }
      : { worldMatrix: { m00: 1, m01: 0, m04: 0, m05: 1, m12: 0, m13: 0, ...worldMatrix } }),
    ...rest,
    _components: components,
    getComponent: (name) => rest[name.replace(/^\w+\./, '')] ?? null,
    on: (_, listener) => listeners.push(listener),
    setActive(active) {
      node.activeInHierarchy = active;
      for (const listener of listeners) listener();
    },
  };
  for (const component of [...components, rest.UITransform, rest.Sprite, rest.Skeleton]) {
    if (component) Object.assign(component, { isValid: true, node });
  }
  node.children = children.map((child) => cocosNode({ ...child, parent: node }));
  return node;
}

export const layaStage = { _parent: null, on() {} };
layaStage.stage = layaStage;

export function layaSprite(properties, parent) {
  if (!properties) return layaStage;
  const sprite = { ...properties, stage: layaStage, active: true, on() {} };
  sprite._parent = parent ?? layaSprite(properties._parent);
  sprite._children = (properties._children ?? []).map((child) => layaSprite(child, sprite));
  // JSON has lost that a Clip shows one of its own cells.
  if (sprite._sources) sprite._graphics._source = sprite._sources[sprite.index];
  return sprite;
}
