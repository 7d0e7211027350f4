// The colours of the view. Those of the panels are in style.css.
import type { LevelObject, Material } from "cubby";

export const COLORS = {
  background: "#14171d",
  selection: "#ffb02e",
  hover: "#ffffff",
  wire: "#46587a",
  gate: "#f2763c",
  sensor: "#d96bf0",
  platform: "#ffe14d",
  good: "#4be08a",
  bad: "#ff6666",
  waypoint: "#5cd6ff",
  link: "#c39bff",
  axes: ["#ff6b6b", "#7ee06a", "#5ea8ff"],
};

const NAMED: [RegExp, string][] = [
  [/^wall$/, "#b4bdca"],
  [/water|slime/i, "#3d8fe0"],
  [/lava|fire|thorn|spike/i, "#f0563a"],
  [/glass|ice/i, "#9fe3f0"],
  [/wood|ladder/i, "#c09060"],
  [/steel|metal/i, "#7f9bbd"],
  [/grass/i, "#6fb55e"],
];

/** The same for a name in every level, but that grey would not show over a map's art. */
export function colorOfMaterial({ name }: Pick<Material, "name">, isFlat = false): string {
  if (isFlat && name === "wall") {
    return "#5b8def";
  }
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
  return NAMED.find(([pattern]) => pattern.test(name))?.[1] ?? `hsl(${hue}, 30%, 62%)`;
}

const SPAWN = 1;
const GOAL = 2;

export const isSpawn = ({ roles }: LevelObject): boolean => (roles & SPAWN) !== 0;
export const isGoal = ({ roles }: LevelObject): boolean => (roles & GOAL) !== 0;

export function lookOfObject(object: LevelObject): { color: string; letter: string } {
  if (isSpawn(object) || isGoal(object)) {
    return isSpawn(object) ? { color: COLORS.good, letter: "S" } : { color: "#ff8fc7", letter: "G" };
  }
  return object.key ? { color: COLORS.platform, letter: "K" } : { color: "#b9c6da", letter: "" };
}
