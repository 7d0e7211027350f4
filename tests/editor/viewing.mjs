// Seeing levels, asking them questions, and playing them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { cubby, levelOf, makeFolder, nativeHash, query, sample } from "./support.mjs";

const CORRIDOR = levelOf(
  [
    { box: "hall", from: [0, 0, 0], to: [4, 4, 12], divide: [1, 1, 2] },
    { mark: "hall[0]:+z", gate: "door", needs: "red" },
  ],
  {
    objects: [
      { name: "start", class: "spawn", position: [2, 1, 11] },
      { class: "key", key: "red", position: [2, 1, 7.5] },
      { class: "goal", position: [2, 1, 1] },
    ],
  },
);

export function testViewing(user) {
  const openSample = (words) => user.opening(() => user.page.keyboard.press("Alt+s"), words);
  const picture = async () => (await user.page.locator("#view").screenshot()).toString("base64");
  const camera = () =>
    user.page.evaluate(() => {
      const { yaw, distance, target, viewpoint } = globalThis.cubby.editor.viewport.camera;
      return { yaw, distance, viewpoint, target: target.toArray() };
    });
  const holdUntil = async (key, text) => {
    await user.page.keyboard.down(key);
    await user.waitFor("#notice", text);
    await user.page.keyboard.up(key);
  };

  it("opens on the station, with how to begin, and saves it unchanged", async () => {
    assert.match(await user.read("#welcome"), /How to begin/);
    const station = sample("levels/station.cubs.json");
    assert.equal(await user.read("#hash"), nativeHash(station));
    assert.deepEqual(readFileSync(await user.download("Control+s")), readFileSync(station));
  });

  it("orbits, pans, zooms and flies", async () => {
    await user.openLevel(CORRIDOR);
    const [x, y] = await user.pixelOf("#view");
    const first = await camera();
    await user.dragPixels([x, y], [x + 50, y], { button: "right" });
    const turned = await camera();
    assert.ok(turned.yaw < first.yaw);
    assert.deepEqual(turned.target, first.target);
    await user.dragPixels([x, y], [x + 50, y], { button: "middle" });
    assert.notDeepEqual((await camera()).target, first.target);
    await user.page.mouse.wheel(0, -300);
    await user.press("8");
    const front = await camera();
    assert.ok(front.viewpoint === "front" && front.distance < first.distance);
    await user.press("Shift+F");
    await user.press("w");
    await user.page.waitForTimeout(100);
    await user.press("Escape");
    assert.ok((await camera()).target[2] < front.target[2]);
  });

  it("cuts the near walls away, or shows them", async () => {
    await user.openLevel(CORRIDOR);
    await user.press("2");
    await user.click([1, 4, 3]);
    assert.doesNotMatch(await user.read("#selectors"), /\+y/);
    await user.press("Escape x");
    await user.click([1.5, 4, 2]);
    assert.match(await user.read("#selectors"), /\+y/);
    await user.press("x");
  });

  it("answers a ray, a sweep and a path in 3D, as gates are toggled", async () => {
    await user.openLevel(CORRIDOR);
    await user.press("7 Shift+R");
    assert.equal(await user.read("#answer"), 'Hits gate "door" after 5, at 2, 1, 6');
    await user.press("Shift+W");
    assert.match(await user.read("#answer"), /^Hits gate "door" after 4.5/);
    await user.press("Shift+P");
    assert.match(await user.read("#answer"), /^No path/);
    await user.page.click("#gate-0");
    await user.settle();
    assert.match(await user.read("#answer"), /^Path of length 10,/);
    await user.drag([2, 1, 1], [2, 0, 4]);
    assert.match(await user.read("#answer"), /^Path of length (7|6\.9\d|7\.0\d),/);
    await user.fill("#agent-radius", 2.5);
    assert.match(await user.read("#answer"), /does not fit/);
  });

  it("flies and walks through a level, takes its key and reaches its goal", async () => {
    await user.openLevel(CORRIDOR);
    for (const agent of ["Flyer", "Walker"]) {
      await user.page.selectOption("#agent", agent);
      await user.press("Escape 8");
      await user.page.keyboard.press("p");
      await holdUntil("w", "You reached the goal");
      assert.equal(await user.page.isChecked("#gate-0"), true);
      assert.match(await user.read("#position"), agent === "Flyer" ? /^2.0, 1.0,/ : /^2.0, 0.9,/);
      await user.press("Escape Shift+A Shift+A Shift+A");
      assert.equal(await user.page.isChecked("#gate-0"), false);
    }
  });

  it("draws a map's art under each overlay", async () => {
    await openSample("keep");
    assert.equal(await user.read("#hash"), nativeHash(sample("levels/keep.tmj")));
    const seen = new Set([await picture()]);
    for (const key of ["a", "b", "c", "w", "r"]) {
      await user.press(`Alt+${key}`);
      seen.add(await picture());
    }
    assert.equal(seen.size, 6);
    assert.match(await user.read("#reach"), /cut off: [1-9]/);
    await user.press("Shift+N");
    assert.match(await user.read("#reach"), /cut off: 0/);
    await user.press("Alt+a Alt+b Alt+c Alt+w Alt+r");
  });

  it("says which rule made a tile solid, and changes that by the line it gives", async () => {
    await openSample("keep");
    await user.click([8, 8]);
    assert.match(
      await user.read("#inspector"),
      /Solid at[^]*Tile 8 of keep[^]*Solid: the tile's flag[^]*"tile": 8, "make": "empty"/,
    );
    await user.page.getByText("Add this rule").click();
    await user.settle();
    assert.match(await user.read("#inspector"), /Free at[^]*Empty: rules\[0\], at line \d+ of cubby.json/);
    const settings = await user.download("Control+s");
    assert.match(
      cubby("info", sample("levels/keep.tmj"), "--settings", settings),
      new RegExp(await user.read("#hash")),
    );
  });

  it("answers in 2D as the command does", async () => {
    await openSample("keep");
    await user.press("Shift+R");
    await user.drag([120, 392], [900, 430]);
    const [a, b] = await user.page.evaluate(() => globalThis.cubby.editor.tool.ends.map(({ x, y }) => `${x} ${y}`));
    const { point } = query(sample("levels/keep.tmj"), `ray ${a} ${b}`);
    assert.ok((await user.read("#answer")).endsWith(`at ${point.map((each) => Number(each.toFixed(2))).join(", ")}`));
  });

  it("replays a platformer's proof, and jumps", async () => {
    await openSample("platformer");
    await user.press("Shift+P");
    assert.match(await user.read("#answer"), /^Proved: a run of \d+ ticks/);
    await user.page.keyboard.press("Shift+B");
    await user.waitFor("#do-replay[aria-pressed=true]");
    await user.page.keyboard.press("p");
    await user.waitFor("#position", /\d/);
    const height = async () => Number((await user.read("#position")).split(", ")[1]);
    const floor = await height();
    await user.page.keyboard.down("Space");
    for (let looks = 0; (await height()) > floor - 20; looks++) {
      assert.ok(looks < 500, "it never left the ground");
    }
    await user.page.keyboard.up("Space");
    await user.press("Escape");
  });

  it("opens the other kinds of source, and blobs, and exports them", async () => {
    const folder = makeFolder({ "corridor.cubs.json": CORRIDOR });
    const path = (name) => join(folder, name);
    await user.openFiles([path("corridor.cubs.json")]);
    const [blob, gltf] = [await user.download("Control+e"), await user.download("Control+Shift+E")];
    cubby("cook", path("corridor.cubs.json"), "-o", path("native.cubby"));
    cubby("export", path("corridor.cubs.json"), "--format", "obj-volumes", "-o", path("corridor.obj"));
    assert.deepEqual(readFileSync(blob), readFileSync(path("native.cubby")));
    for (const source of [blob, gltf, path("corridor.obj")]) {
      await user.openFiles([source]);
      assert.equal(await user.read("#hash"), nativeHash(source));
      await user.press("7");
      await user.click([1, 0, 3.5]);
      assert.match(await user.read("#inspector"), /^Wall at/);
    }
    await user.openFiles([sample("painted/cavern.png"), sample("painted/cubby.json")]);
    assert.equal(await user.read("#hash"), nativeHash(sample("painted/cavern.png")));
    await user.click([4, 4]);
    assert.match(await user.read("#inspector"), /^Solid at[^]*Pixel [^]*\{"color": "#\w{6}", "make": "empty"/);
  });
}
