// Says which colour of a painted level is at a place, and how the palette would reverse what that became.
import type { Vec3 } from "cubby";
import { findFile } from "../session/file-set.js";
import { context } from "./context.js";
import type { Explanation } from "./explain.js";

export async function explainPixel({ x, y }: Vec3, isSolid: boolean): Promise<Explanation[]> {
  const file = /\.png$/i.test(context.path) ? findFile(context.files, context.path) : undefined;
  if (file === undefined) {
    return [];
  }
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const reader = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  reader.drawImage(await createImageBitmap(file.blob, column, row, 1, 1, { colorSpaceConversion: "none" }), 0, 0);
  const [red, green, blue, alpha] = reader.getImageData(0, 0, 1, 1).data;
  const color = `#${[red, green, blue].map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
  const line = `{"color": "${color}", "make": "${isSolid ? "empty" : "solid"}", "priority": 100}`;
  const facts: Explanation["facts"] = [
    ["Colour", alpha === 0 ? "transparent" : color],
    ["Rule", "The palette in cubby.json. With none, opaque pixels are solid, or dark ones if nothing is transparent."],
    ["To reverse", alpha === 0 ? undefined : `Add to painted.palette: ${line}`],
  ];
  return [{ title: `Pixel ${column}, ${row}`, facts }];
}
