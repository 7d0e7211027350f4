// Each tool that builds. What it saves must cook natively to the hash that the page showed.
import assert from "node:assert/strict";
import { it } from "node:test";
import { levelOf } from "./support.mjs";

const HALL = { box: "hall", from: [0, 0, 0], to: [16, 4, 8], divide: [2, 1, 1] };
const ANNEX = { box: "annex", from: [0, 0, -20], to: [8, 4, -12] };

export function testBuilding(user) {
  const expectStep = async (step) => assert.deepEqual(await user.lastStep(), step);
  const expectSelected = async (text) => assert.equal(await user.read("#selectors"), text);

  it("stamps each shape into a new level, as air and as solid", async () => {
    await user.opening(() => user.page.keyboard.press("Alt+n"));
    await user.waitFor("#empty");
    await user.press("1 7 b");
    await user.drag([-14, 0, -8], [2, 0, 4]);
    await expectStep({ box: "room", from: [-14, 0, -8], to: [2, 4, 4] });
    await user.click("#do-ring");
    await user.drag([8, 0, 0], [15, 0, 0]);
    await expectStep({ ring: "ring", center: [8, 2, 0], radius: 7, height: 4, width: 4, segments: 16 });
    await user.press("c");
    await user.drag([-8, 0, 10], [-8, 0, 14]);
    await expectStep({ cylinder: "rotunda", center: [-8, 2, 10], radius: 4, height: 4, segments: 8 });
    await user.press("t");
    await user.drag([-4, 0, -8], [-4, 0, -14]);
    await expectStep({ stairs: "stairs", from: [-4, 0, -8], to: [-4, 3, -14], width: 2, height: 3, steps: 12 });
    await user.press("v k");
    await user.drag([-10, 0, -4], [-9, 0, -4]);
    assert.deepEqual(Object.entries(await user.lastStep()).slice(0, 3), [
      ["rock", "rock"],
      ["center", [-10, 0, -4]],
      ["radius", 1],
    ]);
    await user.press("b");
    await user.click([-4, 0, -2]);
    await expectStep({ box: "block", from: [-4, 0, -2], to: [-2, 2, 0], solid: true });
    await user.press("v u");
    await expectStep({ surround: "outside", margin: 16, hull: 1 });
    await user.saveAndCompare();
  });

  it("selects cubs, sides, edges and vertices, by click and by box", async () => {
    await user.openLevel(levelOf([HALL, ANNEX]));
    await user.press("1");
    await user.click([12, 0, 2]);
    await expectSelected("hall[1]");
    await user.click([2, 0, -18], "Shift");
    assert.equal(await user.read("#selected"), "2 cubs");
    await user.press("2");
    await user.click([1, 2, 0]);
    await expectSelected("hall[0]:-z");
    await user.press("l");
    await expectSelected("hall:-z");
    await user.press("Escape 7");
    await user.click([13, 0, 6]);
    await expectSelected("hall[1]:-y");
    await user.press("Escape 0 3");
    await user.click([16, 4, 4]);
    await expectSelected("hall:+x+y");
    await user.press("4");
    await user.click([16, 0, 8]);
    await expectSelected("hall:+x-y+z");
    await user.press("Escape 7");
    await user.drag([18, 0, -2], [14, 0, 9]);
    assert.equal(await user.read("#selected"), "4 vertices");
    await user.press("1 Escape");
    await user.drag([-2, 0, -21], [10, 0, 9]);
    await expectSelected("hall[0] annex");
    await user.press("a");
    assert.equal(await user.read("#selected"), "3 cubs");
  });

  it("reaches a side that is behind another, or between two cubs", async () => {
    await user.openLevel(levelOf([HALL]));
    await user.press("2 7");
    await user.click([15, 0, 7]);
    await user.click([15, 0, 7]);
    await expectSelected("hall[1]:+y");
    await user.page.click('[id="side-x"]');
    await user.settle();
    await expectSelected("hall[1]:-x");
  });

  it("moves, turns and scales, by gizmo, grid and typed numbers", async () => {
    await user.openLevel(levelOf([HALL, ANNEX]));
    await user.press("1 g 7");
    await user.click([4, 0, -16]);
    await user.dragHandle("move-x", [0, 0, 0], [3.2, 0, 1]);
    await expectStep({ ...ANNEX, from: [3, 0, -20], to: [11, 4, -12] });
    await user.press("] ArrowLeft [ g y 1 . 5 Enter");
    await expectStep({ ...ANNEX, from: [1, 1.5, -20], to: [9, 5.5, -12] });
    await user.fill("#middle-y", 2);
    await expectStep({ ...ANNEX, from: [1, 0, -20], to: [9, 4, -12] });
    await user.click("#do-turn");
    const [x, y] = await user.pixelOf([5, 2, -16]);
    await user.dragPixels([x + 72, y], [x + 50, y - 52]);
    await expectStep({ move: "annex", turn: 45, axis: "y", alone: true });
    await user.press("r - 4 5 Enter");
    await expectStep({ move: "annex", turn: -45, axis: "y", alone: true });
    await user.click("#do-scale");
    await user.dragPixels([x + 72, y], [x + 108, y]);
    await expectStep({ move: "annex", scale: [1.5, 1, 1], alone: true });
    await user.press("0 4");
    await user.click([16, 4, 8]);
    await user.press("g 1 Space 2 Space 0 Enter");
    await expectStep({ move: "hall:+x+y+z", by: [1, 2, 0] });
    const text = await user.text();
    await user.press("g x 9 Escape");
    assert.equal(await user.text(), text);
    await user.saveAndCompare();
  });

  it("extrudes, bridges, copies, mirrors and deletes, and undoes it all", async () => {
    const text = levelOf([HALL, ANNEX]);
    await user.openLevel(text);
    await user.press("2");
    await user.click([0, 2, 4]);
    await user.press("7");
    await user.dragHandle("extrude", [0, 0, 0], [-5, 0, 0]);
    await expectStep({ extrude: "hall:-x", name: "tunnel", distance: 5 });
    await user.press("e 3 Enter e 2 Enter");
    await expectStep({ extrude: "tunnel_2:-x", name: "tunnel_3", distance: 2 });
    await user.press("Escape 1");
    await user.click([4, 0, -16]);
    await user.page.click('[id="side+z"]');
    await user.press("0");
    await user.click([1, 3, 0], "Shift");
    await user.press("j");
    await expectStep({ bridge: ["annex:+z", "hall[0]:-z"], name: "passage" });
    await user.press("d 2 0 Enter");
    await expectStep({ copy: "passage", name: "passage_2", by: [20, 0, 0] });
    await user.press("i z Enter");
    await expectStep({ copy: "passage_2", name: "passage_3", mirror: "z", about: [0, 0, 0] });
    await user.press("Delete 1 7");
    assert.equal((await user.lastStep()).name, "passage_2");
    await user.click([12, 0, 4]);
    await user.press("Delete");
    await expectStep({ remove: "hall[1]" });
    await user.saveAndCompare();
    const [built, hash] = [await user.text(), await user.read("#hash")];
    await user.press(Array(8).fill("Control+z").join(" "));
    assert.equal(await user.text(), text);
    await user.press(Array(8).fill("Control+y").join(" "));
    assert.deepEqual([await user.text(), await user.read("#hash")], [built, hash]);
  });

  it("marks materials, walls, sky, gates and water", async () => {
    await user.openLevel(levelOf([HALL, ANNEX]));
    await user.press("1");
    await user.click([4, 0, 2]);
    await user.press("h m");
    await user.choose("marble");
    await user.settle();
    await expectStep({ mark: "hall[0]", material: "water", walls: "marble" });
    await user.page.click('[id="side+x"]');
    await user.press("w");
    await expectStep({ mark: "hall[0]:+x", wall: true });
    await user.press("n");
    await user.fill("#step-needs", "red");
    await expectStep({ mark: "hall[0]:+x", wall: false, gate: "door", needs: "red" });
    await user.page.click('[id="side+y"]');
    await user.press("y");
    await expectStep({ mark: "hall[0]:+y", sky: true });
    await user.saveAndCompare();
  });

  it("places objects, edits them, and lists findings as it goes", async () => {
    await user.openLevel(levelOf([HALL, ANNEX]));
    await user.press("7 Shift+S");
    await user.click([2, 0, 4]);
    await user.press("Shift+G");
    await user.click([2, 0, -18]);
    await user.press("Escape");
    await user.settle(true);
    await user.click("#finding-0");
    assert.match(await user.read("#finding-0"), /goal "exit" cannot be reached/);
    assert.equal(await user.page.inputValue("#object-name"), "exit");
    await user.press("Escape f Shift+L");
    await user.click([12, 0, 1]);
    await user.click([6, 0, -14]);
    await user.fill("#object-link_kind", "teleport");
    await user.press("Shift+K");
    await user.click([6, 0, 2]);
    await user.fill("#new-property", "weight");
    await user.fill("#property-weight", 3);
    await user.settle(true);
    assert.deepEqual((await user.level()).objects, [
      { name: "start", class: "spawn", position: [2, 1, 4] },
      { name: "exit", class: "goal", position: [2, 1, -18] },
      { name: "link_start", position: [12, 1, 1], link: "link_end", link_kind: "teleport", two_way: true },
      { name: "link_end", position: [6, 1, -14] },
      { name: "red_key", class: "key", key: "red", position: [6, 1, 2], properties: { weight: 3 } },
    ]);
    assert.match(await user.read("#summary"), /reaches 1 of 1 goal and 1 of 1 key/);
    await user.saveAndCompare();
  });

  it("changes an earlier step, and keeps the last good level while that fails", async () => {
    await user.openLevel(levelOf([HALL, { extrude: "hall:+x", name: "bend", distance: 12, steps: 3 }, ANNEX]));
    await user.click("#step-1");
    await user.fill("#step-turn", 90);
    const cells = () => user.page.evaluate(() => globalThis.cubby.editor.session.cooked.hash);
    const good = await cells();
    await user.fill("#step-distance", 1);
    assert.match(await user.read("#steps .failed"), /bend[^]*inside out/);
    assert.match(await user.read("#failure"), /test.cubs.json:\d+: the tunnel bends so tightly/);
    assert.equal(await cells(), good);
    await user.press("Control+z 6");
    assert.equal(await user.page.locator("#failure").count(), 0);
    await user.page.fill("#source", (await user.text()).replace('"turn": 90', '"turn": -45'));
    await user.press("Escape 5");
    assert.equal((await user.level()).steps[1].turn, -45);
    await user.saveAndCompare();
  });

  it("gives every action a hotkey of its own, and finds it by search", async () => {
    await user.openLevel(levelOf([HALL]));
    const keys = await user.page.evaluate(() => globalThis.cubby.commands.all.map((command) => command.keys));
    assert.ok(keys.every(([first]) => first));
    assert.equal(new Set(keys.flat()).size, keys.flat().length);
    assert.equal(await user.page.locator("#tools button:not(:has(kbd))").count(), 0);
    await user.press("Control+k");
    await user.choose("add outside");
    await user.settle();
    assert.equal((await user.lastStep()).surround, "outside");
  });
}
