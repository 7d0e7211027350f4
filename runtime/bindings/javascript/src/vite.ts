// A Vite plugin: importing a map gives its cooked level.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { Plugin, Rollup, ViteDevServer } from "vite";
import { CookError, cook, formatDiagnostic } from "./cooker.js";
import { type CookOptionsInput, type CookResult, Severity } from "./types.js";

/** Any other source, such as a PNG, a glTF file or a map named .json, is imported with `?cubby` after its name. */
const SOURCE = /^([^?]*\.(?:tmj|tmx|world|map|ldtk))$|^([^?]*)\?(?:import&)?cubby(?:=([^&]*))?$/;
const PREFIX = "\0cubby:";
const SUFFIX = ".level.js";

function readDisk(path: string): Uint8Array | string[] | undefined {
  const found = statSync(path, { throwIfNoEntry: false });
  return found && (found.isDirectory() ? readdirSync(path) : readFileSync(path));
}

function slashed(path: string): string {
  return path.replaceAll("\\", "/");
}

function fail(context: Rollup.PluginContext, error: CookError): never {
  const { file, line, column } = error.errors[0]?.place ?? { file: "", line: 0, column: 0 };
  return context.error({ message: error.message, id: file, loc: line > 0 ? { file, line, column } : undefined });
}

export default function cubby(options: CookOptionsInput = {}): Plugin {
  const inputs = new Map<string, Set<string>>();
  let server: ViteDevServer | undefined;

  // Files that were looked for and not found count too, so that adding a tileset or settings has an effect.
  function watch(context: Rollup.PluginContext, id: string, result: CookResult): void {
    const files = result.inputs.filter((input) => !input.isFolder);
    inputs.set(id, new Set(files.map((input) => input.path)));
    for (const { path } of files.filter((input) => input.exists)) {
      if (server) {
        server.watcher.add(path);
      } else {
        context.addWatchFile(path);
      }
    }
  }

  function reload(path: string): void {
    for (const [id, read] of inputs) {
      const module = server?.moduleGraph.getModuleById(id);
      if (server && module && read.has(slashed(path))) {
        server.moduleGraph.invalidateModule(module);
        server.ws.send({ type: "full-reload" });
      }
    }
  }

  function cookModule(context: Rollup.PluginContext, id: string): string {
    const path = id.slice(PREFIX.length, -SUFFIX.length).replace("%23", "#");
    const result = cook(readDisk, path, options);
    watch(context, id, result);
    for (const warning of result.diagnostics.filter((each) => each.severity === Severity.Warning)) {
      context.warn(formatDiagnostic(warning));
    }
    const name = `${basename(path).replace(/\W+/g, "-")}.cubby`;
    const url = server
      ? JSON.stringify(`data:application/octet-stream;base64,${Buffer.from(result.blob).toString("base64")}`)
      : `import.meta.ROLLUP_FILE_URL_${context.emitFile({ type: "asset", name, source: result.blob })}`;
    return `import { Level } from "cubby";\nexport default await Level.load(${url});\n`;
  }

  return {
    name: "cubby",
    enforce: "pre",
    // Bundling the package ahead would part it from its WebAssembly file.
    config: () => ({ optimizeDeps: { exclude: ["cubby"] } }),
    configureServer(started) {
      server = started;
      server.watcher.on("all", (_event, path) => reload(path));
    },
    // The level gets a name of its own, or Vite would read some sources as JSON or as pictures.
    async resolveId(source, importer) {
      const match = source.startsWith(PREFIX) ? null : SOURCE.exec(source);
      const resolved = match && (await this.resolve(match[1] ?? match[2] ?? "", importer));
      return resolved && `${PREFIX}${slashed(resolved.id)}${match[3] ? `%23${match[3]}` : ""}${SUFFIX}`;
    },
    load(id) {
      try {
        return id.startsWith(PREFIX) ? cookModule(this, id) : null;
      } catch (error) {
        if (!(error instanceof CookError)) {
          throw error;
        }
        watch(this, id, error.result);
        return fail(this, error);
      }
    },
  };
}
