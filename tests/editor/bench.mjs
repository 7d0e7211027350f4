// Measures how soon the page answers, on the station, a level of 5,000 cubs and a map of 512 by 512 tiles.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Driver, launch, levelOf, makeFolder, sample } from "./support.mjs";

const ROUNDS = 5;
/** The first cooks run before the engine has optimized the WebAssembly. */
const WARM_UPS = 2;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** 50 rooms of 100 cubs, each joined to the next. */
function largeLevel() {
  const rooms = Array.from({ length: 50 }, (_, index) => {
    const [x, z] = [48 * (index % 10), 48 * Math.floor(index / 10)];
    return { box: `room_${index}`, from: [x, 0, z], to: [x + 40, 4, z + 40], divide: [10, 1, 10] };
  });
  const doors = rooms
    .slice(1)
    .map(({ box }, index) => ({ extrude: `${box}[${index % 10 === 9 ? "5,0,0]:-z" : "0,0,5]:-x"}`, distance: 8 }));
  return levelOf([...rooms, ...doors], {
    objects: [
      { class: "spawn", in: "room_0[0,0,0]" },
      { class: "goal", in: "room_49[9,0,9]" },
    ],
  });
}

/** A floor, and over it rooms with doorways and pillars. */
function largeMap() {
  const side = 512;
  const isWall = (x, y) =>
    (x % 16 === 0 && y % 16 !== 8) || (y % 16 === 0 && x % 16 !== 8) || (x * 7 + y * y) % 53 === 0;
  const layer = (name, tileAt) => ({
    ...{ type: "tilelayer", name, width: side, height: side, opacity: 1, visible: true },
    data: Array.from({ length: side * side }, (_, index) => tileAt(index % side, Math.floor(index / side))),
  });
  const layers = [layer("Floor", () => 1), layer("Walls", (x, y) => (isWall(x, y) ? 9 : 0))];
  const tilesets = [{ firstgid: 1, source: "keep.tsj" }];
  return JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    width: side,
    height: side,
    tilewidth: 16,
    tileheight: 16,
    layers,
    tilesets,
  });
}

/** Runs in the page: how long it is until the level has been cooked again and its meshes made. */
function timeCommand(id) {
  const { editor, commands } = globalThis.cubby;
  const started = performance.now();
  return new Promise((resolve) => {
    editor.session.on(["scene"], () => resolve(performance.now() - started));
    return id ? commands.run(commands.get(id)) : editor.session.rebuild();
  });
}

/** Runs in the page: from now on, notes the longest that any task keeps it from the user. */
function watchTasks() {
  globalThis.longest = 0;
  globalThis.observer ??= new PerformanceObserver((list) => {
    globalThis.longest = Math.max(globalThis.longest, ...list.getEntries().map(({ duration }) => duration));
  });
  globalThis.observer.observe({ type: "longtask" });
}

async function measure(user, name, paths, act) {
  await user.openFiles(paths);
  await user.settle(true);
  const command = await act();
  await user.page.evaluate(watchTasks);
  const times = [];
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) {
    times.push(await user.page.evaluate(timeCommand, command?.[round % 2]));
    await user.settle(true);
  }
  const longest = await user.page.evaluate(() => globalThis.longest);
  const pause = longest > 0 ? `${Math.round(longest)} ms` : "under 50 ms";
  console.log(
    `${name}: cooked again in ${Math.round(median(times.slice(WARM_UPS)))} ms; longest pause of the page ${pause}`,
  );
}

const browser = await launch();
try {
  const user = await new Driver().start(browser, { width: 1280, height: 720 });
  // With no GPU, drawing would take the processor from the workers, as it does on no user's machine.
  await user.page.evaluate(() => (globalThis.cubby.editor.viewport.renderer.render = () => undefined));
  const keep = Object.fromEntries(
    ["keep.tsj", "keep.png"].map((name) => [name, readFileSync(sample(`levels/${name}`))]),
  );
  const folder = makeFolder({ "large.cubs.json": largeLevel(), "large.tmj": largeMap(), ...keep });
  const nudgeWall = (step) => async () => {
    await user.page.click(`#step-${step}`);
    await user.page.click('[id="side+y"]');
    await user.settle();
    return ["nudge-up", "nudge-down"];
  };
  const levels = {
    station: [[sample("levels/station.cubs.json"), sample("levels/cubby.json")], nudgeWall(18)],
    cubs: [[join(folder, "large.cubs.json")], nudgeWall(0)],
    map: [["large.tmj", ...Object.keys(keep)].map((name) => join(folder, name)), () => undefined],
  };
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(levels)) {
    await measure(user, name, ...levels[name]);
  }
} finally {
  await browser.close();
}
