#!/usr/bin/env node
// The `cubby` command under Node: the C program itself, compiled to WebAssembly, on the real file system.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { portableArgument } from "./windows.js";

interface Settings {
  arguments: string[];
  thisProgram: string;
  wasmBinary: Uint8Array;
  quit(status: number, reason: unknown): void;
}

const run = createRequire(import.meta.url)("./command-glue.cjs") as (settings: Settings) => Promise<unknown>;
const words = process.argv.slice(2);

await run({
  arguments: process.platform === "win32" ? words.map(portableArgument) : words,
  thisProgram: "cubby",
  wasmBinary: readFileSync(new URL("./command.wasm", import.meta.url)),
  quit(status, reason) {
    if (reason instanceof Error && reason.name !== "ExitStatus") {
      console.error(reason);
    }
    process.exit(status);
  },
});
