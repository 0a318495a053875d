// The rules of one round. It draws nothing, and tells a listener what happened.
import type { Collider, Point } from 'hitpoly';
import { Arena, Layer, type Body, type Mode } from './arena';
import { FIELD_WIDTH, Waves, openingPebble, type Launch } from './waves';

export const MAX_LIVES = 3;
const NEAR_MISS_GAP = 26;
const BULLET_SPEED = 3000;
const HERO_SPEED = 2600;
/** How near the hero may fly to the top and the bottom of the field. */
const HEADROOM = 200;
const SECONDS = { beforeFiring: 2.4, betweenShots: 0.16, shield: 1.6, tripleShot: 6, streak: 4 };
const BANK_FRAMES = ['ship0', 'ship1', 'ship2', 'ship3'] as const;

/** What has passed between a rock and the hero. */
const NO_ENCOUNTER = {
  /** The outlines have met. */
  touched: false,
  /** It has been judged a hit, so it can neither hurt again nor earn a bonus. */
  struck: false,
  paid: false,
  counted: false,
  closest: Infinity,
};

export type Mover = Body & Launch & typeof NO_ENCOUNTER;

export interface RoundListener {
  shot(at: Point): void;
  shattered(rock: Body): void;
  /** `gap` is more than 0 when only the boxes met. */
  crashed(at: Point, gap: number): void;
  nearMiss(at: Point, gap: number, bonus: number): void;
  collected(pickup: Body, points: number): void;
  falseHit(): void;
}

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));
const moverOf = (collider: Collider) => collider.data as Mover;

export class Round {
  readonly arena: Arena;
  readonly movers = new Set<Mover>();
  time = 0;
  lives = MAX_LIVES;
  score = 0;
  nearMisses = 0;
  falseHits = 0;
  shieldUntil = 0;
  private readonly waves = new Waves();
  private readonly target: Point;
  private bank = 0;
  private nextShotAt = SECONDS.beforeFiring;
  private tripleShotUntil = 0;
  private streak = 0;
  private streakUntil = 0;

  constructor(private height: number, private readonly listener: RoundListener) {
    this.target = { x: FIELD_WIDTH / 2, y: height - 360 };
    this.arena = new Arena(this.target.x, this.target.y);
    this.launch(openingPebble(this.target.x, this.target.y), Layer.rock);
  }

  /** Moves the place that the hero flies to. */
  steer(dx: number, dy: number): void {
    this.target.x = clamp(this.target.x + dx, 40, FIELD_WIDTH - 40);
    this.target.y = clamp(this.target.y + dy, HEADROOM, this.height - HEADROOM);
  }

  /** The hero keeps its place on a field of another height, and everything else its place beside the hero. */
  resize(height: number): void {
    const { arena } = this;
    const share = (arena.hero.y - HEADROOM) / (this.height - 2 * HEADROOM);
    const shift = share * (height - this.height);
    this.height = height;
    if (shift === 0) return;
    for (const body of [arena.hero, ...this.movers]) arena.teleport(body, body.x, body.y + shift);
    this.steer(0, shift);
  }

  update(seconds: number, mode: Mode): void {
    this.time += seconds;
    for (const due of this.waves.due(this.time)) this.launch(due, due.strength ? Layer.rock : Layer.pickup);
    if (this.lives > 0) {
      this.fly(seconds);
      this.fire();
    }
    this.move(seconds);
    this.arena.step();
    this.landShots(mode);
    if (this.lives === 0) return;
    this.meet(mode);
    this.rewardNearMisses();
    this.countFalsePasses();
  }

  private launch(launch: Launch, layer: number): Mover {
    const body = this.arena.add(launch.sprite, launch.x, launch.y, layer);
    const mover = Object.assign(body, launch, NO_ENCOUNTER);
    this.movers.add(mover);
    return mover;
  }

  private remove(mover: Mover): void {
    this.movers.delete(mover);
    this.arena.remove(mover);
  }

  private fly(seconds: number): void {
    const { hero } = this.arena;
    const [dx, dy] = [this.target.x - hero.x, this.target.y - hero.y];
    // Easing by an exponential of the time gives the same flight at any frame rate.
    const share = Math.min(1 - Math.exp(-24 * seconds), (HERO_SPEED * seconds) / (Math.hypot(dx, dy) || 1));
    hero.x += dx * share;
    hero.y += dy * share;
    this.bank += (clamp(dx / 20, -1, 1) - this.bank) * (1 - Math.exp(-11 * seconds));
    const frame = Math.round(Math.abs(this.bank) * (BANK_FRAMES.length - 1));
    this.arena.setSprite(hero, BANK_FRAMES[frame] ?? 'ship0');
    hero.flip = frame > 0 && this.bank < 0 ? -1 : 1;
    hero.rotation = this.bank * 0.14;
  }

  private fire(): void {
    if (this.time < this.nextShotAt) return;
    this.nextShotAt += SECONDS.betweenShots;
    const { x, y } = this.arena.hero;
    for (const angle of this.time < this.tripleShotUntil ? [-0.13, 0, 0.13] : [0]) {
      const [vx, vy] = [Math.sin(angle) * BULLET_SPEED, -Math.cos(angle) * BULLET_SPEED];
      const bullet = this.launch(
        { sprite: 'bullet', x, y: y - 70, vx, vy, spin: 0, strength: 0 },
        Layer.bullet,
      );
      bullet.rotation = angle;
    }
  }

  private move(seconds: number): void {
    for (const mover of this.movers) {
      // A bullet goes at the top edge, so that it breaks nothing that the player has not seen.
      if (mover.vy < 0 ? mover.y < 0 : mover.y > this.height + 200) {
        this.remove(mover);
        continue;
      }
      mover.x += mover.vx * seconds;
      mover.y += mover.vy * seconds;
      mover.rotation += mover.spin * seconds;
      this.arena.sync(mover);
    }
  }

  private landShots(mode: Mode): void {
    // Pairs come earliest first, so a bullet is spent on the nearer of two rocks.
    for (const [bullet, collider] of this.arena.worlds[mode].pairs(Layer.bullet, Layer.rock)) {
      if (bullet.removed || collider.removed) continue;
      const rock = moverOf(collider);
      this.listener.shot(bullet.impact(collider)?.point ?? rock);
      this.remove(moverOf(bullet));
      this.score += 10;
      rock.strength -= 1;
      if (rock.strength === 0) this.shatter(rock);
    }
  }

  private shatter(rock: Mover): void {
    this.listener.shattered(rock);
    this.remove(rock);
  }

  private meet(mode: Mode): void {
    const { worlds } = this.arena;
    for (const collider of worlds[mode].hits()) {
      if (collider.removed) continue;
      if (collider.layer === Layer.pickup) this.collect(moverOf(collider));
      else this.crash(moverOf(collider), mode);
    }
    // In either mode a rock breaks only on the ship itself, so one that flies on shows the hit to be false.
    for (const collider of worlds.outlines.entered()) {
      moverOf(collider).touched = true;
      if (collider.layer === Layer.rock && !collider.removed) this.shatter(moverOf(collider));
    }
  }

  private crash(rock: Mover, mode: Mode): void {
    const harmless = rock.struck || this.time < this.shieldUntil;
    rock.struck = true;
    if (harmless) return;
    const [hero, other] = [this.arena.hero.colliders, rock.colliders];
    const at = hero[mode].contact(other[mode])?.points[0] ?? hero[mode].impact(other[mode])?.point ?? rock;
    this.lives -= 1;
    this.streak = 0;
    this.shieldUntil = this.time + SECONDS.shield;
    const isTrue = this.arena.worlds.outlines.hits().includes(other.outlines);
    const gap = isTrue ? 0 : hero.outlines.distanceTo(other.outlines);
    // It has cost a life, so it counts whatever the rock goes on to do.
    if (gap > 0) this.countFalseHit(rock);
    this.listener.crashed(at, gap);
  }

  private collect(pickup: Mover): void {
    if (this.lives === 0) return;
    const points = pickup.sprite === 'gem' ? 100 : 0;
    this.score += points;
    if (pickup.sprite === 'heart') this.lives = Math.min(MAX_LIVES, this.lives + 1);
    if (pickup.sprite === 'bolt') this.tripleShotUntil = this.time + SECONDS.tripleShot;
    this.listener.collected(pickup, points);
    this.remove(pickup);
  }

  /** A rock pays, once, when it has come near and then left the hero's box behind. */
  private rewardNearMisses(): void {
    const { outlines: hero, boxes: heroBox } = this.arena.hero.colliders;
    const near = hero.near(NEAR_MISS_GAP, { mask: Layer.rock });
    for (const collider of near) {
      const rock = moverOf(collider);
      rock.closest = Math.min(rock.closest, hero.distanceTo(collider));
    }
    for (const rock of this.movers) {
      if (rock.closest === Infinity || rock.struck || rock.paid) continue;
      if (near.includes(rock.colliders.outlines) || heroBox.overlaps(rock.colliders.boxes)) continue;
      rock.paid = true;
      this.streak = this.time < this.streakUntil ? this.streak + 1 : 1;
      this.streakUntil = this.time + SECONDS.streak;
      this.nearMisses += 1;
      this.score += 50 * this.streak;
      this.listener.nearMiss(rock, rock.closest, 50 * this.streak);
    }
  }

  /** A box hit is false if the outlines have not met by the time that the boxes part. */
  private countFalsePasses(): void {
    for (const collider of this.arena.worlds.boxes.exited()) {
      const rock = moverOf(collider);
      if (collider.layer === Layer.rock && !rock.touched && !rock.counted) this.countFalseHit(rock);
    }
  }

  private countFalseHit(rock: Mover): void {
    rock.counted = true;
    this.falseHits += 1;
    this.listener.falseHit();
  }
}
