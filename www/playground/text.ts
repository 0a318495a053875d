// The words of the read-outs. The page's other text is in its HTML.
import { language } from '../site/language';

const en = {
  hits: 'hits',
  other: 'other',
  points: 'points',
  normal: 'normal',
  depth: 'depth',
  wayOut: 'way out',
  contact: 'contact',
  none: 'none',
  distance: 'distance',
  collider: 'collider',
  time: 'time',
  point: 'point',
  clearWay: 'Nothing is in the way.',
  rays: 'rays',
  position: 'position',
  touched: 'touched',
  pairs: 'pairs that touch',
  floor: 'floor',
  gems: 'gems',
  bricks: 'bricks',
  crushed: 'crushed',
  bounces: 'bounces',
  direction: 'direction',
  missed: 'missed',
  pieces: {
    ship: 'ship',
    crescent: 'crescent',
    crystal: 'crystal',
    ring: 'ring',
    polygon: 'polygon',
    circle: 'circle',
    capsule: 'capsule',
    polyline: 'polyline',
    ground: 'ground',
    plank: 'plank',
    lift: 'lift',
    ferry: 'ferry',
    crusher: 'crusher',
    wall: 'wall',
  } as Record<string, string | undefined>,
  line: (label: string, value: string | number) => `${label}: ${value}`,
};

const zh: typeof en = {
  hits: '碰撞数',
  other: '对方',
  points: '交点数',
  normal: '法线',
  depth: '深度',
  wayOut: '脱离位移',
  contact: '接触',
  none: '无',
  distance: '距离',
  collider: '撞上',
  time: '时间',
  point: '碰撞点',
  clearWay: '一路畅通，没有撞上任何东西。',
  rays: '射线数',
  position: '位置',
  touched: '碰到',
  pairs: '相互挤着的对数',
  floor: '脚下',
  gems: '宝石',
  bricks: '砖块',
  crushed: '被压次数',
  bounces: '反弹次数',
  direction: '最终方向',
  missed: '漏掉',
  pieces: {
    ship: '飞船',
    crescent: '月牙',
    crystal: '水晶',
    ring: '圆环',
    polygon: '多边形',
    circle: '圆',
    capsule: '胶囊',
    polyline: '折线',
    ground: '地面',
    plank: '单向木板',
    lift: '升降台',
    ferry: '移动平台',
    crusher: '压锤',
    wall: '墙',
  },
  line: (label, value) => `${label}：${value}`,
};

export const t = () => (language() === 'zh' ? zh : en);

type Label = Exclude<keyof typeof en, 'pieces' | 'line'>;

/** A line for each figure, in the order given. */
export function lines(figures: Partial<Record<Label, string | number>>): string[] {
  return Object.entries(figures).map(([label, value]) => t().line(t()[label as Label], value));
}
