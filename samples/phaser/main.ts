// The Keep in Phaser: click to walk, fetch the key, and take the crown. Phaser draws, and Cubby answers everything else.
// To run it, in this folder: npm install ../../build/web/cubby-*.tgz && npm start
import Phaser from "phaser";
import { type Mover2, NONE, type Vec2 } from "cubby";
import level from "../levels/keep.tmj";
import sheet from "../levels/keep.png";

const RADIUS = 6;
const SPEED = 0.2; // pixels a millisecond

function place(name: string): Vec2 {
  const { x, y } = level.getObject(level.findObject(name))?.center ?? { x: 0, y: 0 };
  return { x, y };
}

class Keep extends Phaser.Scene {
  private readonly gates = level.createGates();
  private readonly filter = { gates: this.gates };
  private readonly hero = { position: place("hero"), shape: { radius: RADIUS }, cell: NONE } as Mover2;
  private readonly key = place("brass key");
  private readonly crown = place("crown");
  private route: Vec2[] = [];
  private light = level.findSight2(this.hero.position);
  private hasKey = false;
  private ink!: Phaser.GameObjects.Graphics;

  preload(): void {
    this.load.image("sheet", sheet);
  }

  create(): void {
    const texture = this.textures.get("sheet");
    for (let layer = 0; level.getLayer(layer); layer++) {
      for (const { info, corners } of level.visitTiles(layer)) {
        const frame = `${info.x},${info.y}`;
        if (!texture.has(frame)) {
          texture.add(frame, 0, info.x, info.y, info.width, info.height);
        }
        this.add.image(corners[0]?.x ?? 0, corners[0]?.y ?? 0, "sheet", frame).setOrigin(0);
      }
    }
    for (const { centers, radius } of level.listRoundColliders()) {
      this.add.circle(centers[0]?.x, centers[0]?.y, radius, 0x3c4060);
    }
    this.ink = this.add.graphics();
    this.input.on("pointerdown", (pointer: Phaser.Input.Pointer) => this.walkTo({ x: pointer.x, y: pointer.y }));
    document.title = "Click to walk. Find the key";
  }

  private walkTo(to: Vec2): void {
    const path = level.findPath2({ from: this.hero.position, to }, { radius: RADIUS + 0.5, filter: this.filter });
    this.route = path.points.map((point) => point.position);
  }

  private distanceTo(point: Vec2): number {
    return Phaser.Math.Distance.BetweenPoints(this.hero.position, point);
  }

  private walk(stride: number): void {
    while (this.route[0] && this.distanceTo(this.route[0]) < 0.01) {
      this.route.shift();
    }
    const next = this.route[0];
    if (next) {
      const part = Math.min(stride / this.distanceTo(next), 1);
      const { x, y } = this.hero.position;
      level.move2(this.hero, { x: (next.x - x) * part, y: (next.y - y) * part }, undefined, this.filter);
    }
  }

  override update(_time: number, elapsed: number): void {
    this.walk(SPEED * Math.min(elapsed, 100));
    if (!this.hasKey && this.distanceTo(this.key) < 2 * RADIUS) {
      this.hasKey = this.gates.set(level.findGate("portcullis"), true);
      document.title = "The portcullis is open. Take the crown";
    }
    if (this.distanceTo(this.crown) < 2 * RADIUS) {
      document.title = "The crown is yours";
    }
    // Passing the last result back fills it again, so that a frame leaves no garbage.
    this.light = level.findSight2(this.hero.position, { range: 220 }, this.filter, this.hero.cell, this.light);
    this.draw();
  }

  private draw(): void {
    const { ink, hero, key, crown } = this;
    ink.clear().fillStyle(0xffe9a8, 0.25).fillPoints(this.light.points, true);
    ink.lineStyle(1, 0xffffff, 0.7).strokePoints([hero.position, ...this.route]);
    ink.fillStyle(0xffc928).fillRect(crown.x - 6, crown.y - 4, 12, 8);
    ink.fillCircle(this.hasKey ? hero.position.x : key.x, this.hasKey ? hero.position.y - 10 : key.y, 4);
    ink.fillStyle(0x3d8bff).fillCircle(hero.position.x, hero.position.y, RADIUS);
  }
}

const { maximum } = level.getLevelInfo();
new Phaser.Game({
  type: Phaser.CANVAS,
  width: maximum.x,
  height: maximum.y,
  scene: Keep,
  banner: false,
  audio: { noAudio: true },
});
