// The editing model, with no browser. The real cooker says what each text that it writes means.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { outline } from "cubby/cooker";
import { build } from "esbuild";
import { levelOf, sample } from "./support.mjs";

const modules = "build document edit encoding history json-text marks objects outline revise selectors shape transform";
const { outputFiles } = await build({
  stdin: {
    contents: `${modules.replace(/(\S+) ?/g, 'export * from "./$1.ts";')} export { Vector3 } from "three";`,
    resolveDir: fileURLToPath(new URL("../../cooker/editor/src/model", import.meta.url)),
  },
  ...{ bundle: true, write: false, format: "esm" },
});
const m = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

// Node 20 lacks this, and every browser that the page runs in has it.
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map(items.map((item) => [keyOf(item), []]));
  items.forEach((item) => groups.get(keyOf(item)).push(item));
  return groups;
};

const SEEDS = Number(process.env.CUBBY_SEEDS ?? 4);
const station = readFileSync(sample("levels/station.cubs.json"), "utf8");
const vector = (...numbers) => new m.Vector3(...numbers);

function trySource(text) {
  const built = outline({ "level.cubs.json": text }, "level.cubs.json");
  return {
    text,
    shape: built.status === 0 ? new m.Shape(m.packOutline(built)) : undefined,
    error: built.diagnostics[0],
  };
}

function sourceOf(text) {
  const source = trySource(text);
  assert.ok(source.shape, `${source.error?.message} in ${text}`);
  return source;
}

function makeRandom(seed) {
  let state = seed * 7919 + 1;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  return { below, pick: (items) => items[below(items.length)] };
}

/** Every way that a cub can come to be, and to lack a name. */
const MENAGERIE = levelOf(
  [
    { box: "hall", from: [0, 0, 0], to: [12, 8, 12], divide: [3, 2, 3] },
    { ring: "rim", center: [50, 0, 0], radius: 12, width: 4, height: 4, segments: 6, lanes: 2 },
    { cylinder: "hub", center: [50, 20, 0], radius: 4, height: 4, segments: 4 },
    { extrude: "hall[*,0,2]:+z", distance: 8, steps: 2 },
    { stairs: "stairs", from: [0, 30, 0], to: [6, 33, 0], width: 2, height: 3, steps: 4 },
    { rock: "rock", center: [0, -30, 0], radius: 3, detail: 0 },
    { copy: ["hall[0,0,0]", "rock"], name: "pair", by: [-20, 0, 0], count: 2 },
    { copy: "hub", mirror: "x", by: [0, 20, 0] },
    { box: "twin", center: [0, 60, 0], size: [2, 2, 2] },
    { box: "twin", center: [9, 60, 0], size: [2, 2, 2] },
    { remove: "hall[1,0,1]" },
  ],
  {
    vertices: [
      [90, 0, 0],
      [94, 0, 0],
      [90, 4, 0],
      [90, 0, 4],
    ],
    cubs: [
      {
        faces: [
          [0, 1, 2],
          [0, 1, 3],
          [0, 2, 3],
          [1, 2, 3],
        ],
      },
    ],
    objects: [{ name: "start", class: "spawn", in: "hall[0,0,0]" }],
  },
);

function randomSelection(random, shape, kind) {
  const grid = shape.cub(random.below(shape.cubCount)).grid;
  const cubs = [...shape.cubsOfGrid(grid), random.below(shape.cubCount)];
  const { face, corner } = random.pick(shape.partsOf(kind, [cubs[0]]));
  const share = 1 + random.below(4);
  const isAlike = (each) => kind === "cub" || (each.face === face && each.corner === corner) || random.below(40) === 0;
  const parts = shape.partsOf(kind, cubs).filter((each) => isAlike(each) && random.below(4) < share);
  return shape.select(kind, parts.length > 0 ? parts : shape.partsOf(kind, [cubs[0]]).slice(0, 1));
}

test("a selection, as it is written, moves the selected vertices and no others", () => {
  for (const [seed, text] of [MENAGERIE, station].entries()) {
    const random = makeRandom(seed);
    const source = sourceOf(text);
    for (let round = 0; round < 30 * SEEDS; round++) {
      const selection = randomSelection(random, source.shape, random.pick(["cub", "side", "edge", "vertex"]));
      const edit = new m.Edit(source);
      const move = edit.texts(selection);
      edit.add({ move, by: [0, 0.25, 0], alone: true }, edit.steps.length);
      const [before, after] = [source, sourceOf(edit.text)].map(({ shape }) => shape.outline.vertices);
      const moved = m.range(before.length / 3).filter((index) => before[3 * index + 1] !== after[3 * index + 1]);
      const wanted = new Set(selection.parts.flatMap((each) => source.shape.verticesOf(selection.kind, each)));
      assert.deepEqual(new Set(moved), wanted, String(move));
    }
  }
});

test("a mark lands on the selected sides and no others", () => {
  const random = makeRandom(7);
  const source = sourceOf(MENAGERIE);
  for (let round = 0; round < 20 * SEEDS; round++) {
    const selection = randomSelection(random, source.shape, "side");
    const { shape } = sourceOf(m.mark(source, selection, { material: "ice" }).text);
    const marked = shape
      .partsOf("side", m.range(shape.cubCount))
      .filter((side) => shape.marksOf(side).material === "ice");
    assert.deepEqual(new Set(marked.map(JSON.stringify)), new Set(selection.parts.map(JSON.stringify)));
  }
});

test("selections are written in few words", () => {
  const { shape } = sourceOf(MENAGERIE);
  const textsOf = (kind, cubs, face) =>
    m.selectorsOf(shape, { kind, parts: cubs.map((cub) => m.part(cub, face)) }).map((each) => each.text);
  const where = (step, test) => shape.cubsOfStep(step).filter((cub) => test(...shape.placeOf(cub)));
  assert.deepEqual(textsOf("cub", shape.cubsOfStep(1)), ["rim"]);
  assert.deepEqual(
    textsOf(
      "cub",
      where(1, (x, y, z) => z >= 2 && z <= 4),
    ),
    ["rim[2..4]"],
  );
  assert.deepEqual(
    textsOf(
      "side",
      where(0, (x) => x === 2),
      1,
    ),
    ["hall:+x"],
  );
  assert.deepEqual(
    textsOf(
      "side",
      where(0, (x, y) => x === 0 && y === 1),
      1,
    ),
    ["hall[0,1,*]:+x"],
  );
  assert.deepEqual(textsOf("side", [0], 2), ["#0:2"]);
});

function randomChange(random, source) {
  const select = (...kinds) => randomSelection(random, source.shape, random.pick(kinds));
  const any = () => select("cub", "side", "edge", "vertex");
  const offset = () => vector(random.below(9) - 4, random.below(9) - 4, 1 + random.below(4));
  const object = () => ({ kind: "object", parts: source.shape.outline.positions.slice(0, 1).map(() => m.part(0)) });
  const step = random.below(m.listOf(source.text, "steps").length);
  return random.pick([
    () => m.stamp(source, "box", "room", { center: offset().toArray(), size: [4, 4, 4] }),
    () => m.extrude(source, select("side"), 1 + random.below(5)),
    () => m.bridge(source, select("side")),
    () => m.copy(source, select("cub"), offset()),
    () => m.mirror(source, select("cub"), random.below(3), random.below(20)),
    () => m.move(source, any(), offset(), random.pick(["joined", "alone"])),
    () => m.move(source, object(), offset(), "joined"),
    () => m.turn(source, any(), random.below(3), 15, "joined"),
    () => m.scale(source, any(), vector(1, 1.5, 1), "joined"),
    () =>
      m.mark(
        source,
        select("side"),
        random.pick([{ wall: true }, { sky: true }, { gate: `gate ${step}` }, { gate: false }]),
      ),
    () => m.mark(source, select("cub"), random.pick([{ material: "water" }, { solid: true }, { walls: 'é"\\' }])),
    () => m.deleteSelection(source, random.below(3) === 0 ? object() : select("cub")),
    () => m.place(source, random.pick(["spawn", "goal", "key"]), offset()),
    () => m.link(source, offset(), offset()),
    () => m.revise(source, "steps", step, "comment", `note ${random.below(99)}`),
  ])();
}

for (let seed = 0; seed < SEEDS; seed++) {
  test(`random edits build, and are undone and redone to the byte, with seed ${seed}`, () => {
    const random = makeRandom(seed);
    const layouts = [station, MENAGERIE.replaceAll("\n", "\r\n"), JSON.stringify(JSON.parse(MENAGERIE)), MENAGERIE];
    const history = new m.History();
    const texts = [layouts[seed % layouts.length]];
    let source = sourceOf(texts[0]);
    while (texts.length < 50) {
      let change;
      try {
        change = randomChange(random, source);
      } catch (error) {
        assert.ok(error instanceof m.Refusal, error);
        continue;
      }
      // Geometry may be impossible, but the text must always be well formed and name only what exists.
      const next = trySource(change.text);
      assert.ok(next.shape ?? next.error.code === "bad-step", `${change.label}: ${next.error?.message}`);
      if (next.shape && change.text !== source.text) {
        history.record("level", change.label, source.text, change.text);
        texts.push(change.text);
        source = next;
      }
    }
    assert.equal(/[^\r]\n/.test(source.text), /[^\r]\n/.test(texts[0]));
    let [text, place] = [source.text, texts.length - 1];
    for (const way of [...Array(60).fill(-1), ...m.range(200).map(() => random.pick([-1, 1])), ...Array(60).fill(1)]) {
      const revert = way < 0 ? history.undo() : history.redo();
      assert.equal(revert !== undefined, texts[place + way] !== undefined);
      [text, place] = revert ? [revert.apply(text), place + way] : [text, place];
      assert.equal(text, texts[place]);
    }
  });
}

/** The lines that one text has and another lacks. */
const linesOnlyIn = (text, other) => text.split("\n").filter((line) => !other.split("\n").includes(line));

test("an edit to a hand-written file is a small diff", () => {
  const source = sourceOf(station);
  const stepOf = (name) => source.shape.outline.grids.find((grid) => grid.name === name).step;
  const cubs = (name) => m.cubsOfSteps([stepOf(name)])(source.shape);
  const side = { kind: "side", parts: [m.part(cubs("cabin_2").parts[0].index, 5)] };
  const extruded = m.extrude(source, side, 4).text;
  assert.deepEqual(linesOnlyIn(station, extruded), []);
  assert.deepEqual(linesOnlyIn(extruded, station), [
    '  "carve": true,',
    '    {"extrude": "cabin_2:+z", "name": "tunnel", "distance": 4},',
  ]);
  assert.ok(extruded.indexOf('"tunnel"') < extruded.indexOf("Last, a hull"));
  assert.deepEqual(linesOnlyIn(m.move(source, cubs("hangar"), vector(2, 0, 0), "joined").text, station), [
    '    {"box": "hangar", "from": [58, -3, -12], "to": [82, 9, 12], "divide": [3, 2, 3]},',
  ]);
  const renamed = m.revise(source, "steps", stepOf("lab"), "box", "science").text;
  assert.equal(renamed, station.replace(/"lab(?=["[])/g, '"science'));
  const deleted = m.deleteSelection(source, cubs("cabin_1")).text;
  assert.equal(deleted, station.replace(/.*"cabin_1[":].*\n/g, ""));
  assert.match(m.deleteSelection(source, cubs("cabin_2")).text, /\{"remove": "cabin_2"\}/);
});

test("moves of one thing add up in one step", () => {
  const selection = { kind: "vertex", parts: [m.part(1, 3, 0)] };
  const once = m.move(sourceOf(MENAGERIE), selection, vector(1, 0, 0), "joined");
  const twice = m.move(sourceOf(once.text), selection, vector(0, 0.1, 0.2), "joined");
  assert.deepEqual(m.listOf(twice.text, "steps").slice(11), [
    { __proto__: null, move: "hall[0,0,0]:-x+y-z", by: [1, 0.1, 0.2] },
  ]);
});

test("deleting an object keeps the links between the others", () => {
  const objects = [{ link: "c" }, { link: 4 }, { name: "c" }, { link: 3, two_way: true }].map((each) => ({
    ...each,
    in: "a",
  }));
  const source = sourceOf(levelOf([{ box: "a", size: [4, 4, 4] }], { objects }));
  const { text } = m.deleteSelection(source, { kind: "object", parts: [m.part(2)] });
  assert.deepEqual(JSON.parse(text).objects, [{ in: "a" }, { link: 3, in: "a" }, { in: "a" }]);
});

test("a file is written back in the bytes that it was read in", () => {
  const text = '{"comment": "é 😀"}\r\n';
  const [plain, marked] = [text, `\uFEFF${text}`].map((each) => [
    Buffer.from(each),
    Buffer.from(each, "utf16le"),
    Buffer.from(each, "utf16le").swap16(),
  ]);
  for (const bytes of [...plain, ...marked]) {
    assert.equal(m.decode(bytes).text, text);
    assert.deepEqual(Buffer.from(m.encode(m.decode(bytes))), bytes);
  }
  assert.equal(m.decode(Buffer.from([0x7b, 0xe9, 0x7d])), undefined);
});
