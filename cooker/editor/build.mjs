// Usage: node build.mjs PAGE. Bundles the editor into one HTML file, with its worker, WebAssembly and samples inside.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const project = join(here, "../..");
const cubby = dirname(fileURLToPath(import.meta.resolve("cubby")));

/** The first file of each is the level. */
const SAMPLES = {
  "A space station, built of cubs": ["levels/station.cubs.json", "levels/cubby.json"],
  "A mine in an asteroid, carved": ["levels/outpost.cubs.json", "levels/cubby.json"],
  "A keep, drawn in Tiled": ["levels/keep.tmj", "levels/keep.tsj", "levels/keep.png", "levels/cubby.json"],
  "A platformer, with proofs": ["platformer/crag.tmj", "platformer/cubby.json"],
};

const read = (name) => readFileSync(join(here, name), "utf8");

/** A plugin that makes a module of some text. */
function embed(name, contents) {
  return {
    name,
    setup(builder) {
      builder.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: name, namespace: name }));
      builder.onLoad({ filter: /./, namespace: name }, () => ({ contents, resolveDir: cubby }));
    },
  };
}

async function bundle(entry, options) {
  const settings = { bundle: true, minify: true, write: false, legalComments: "none", logLevel: "warning" };
  const { outputFiles } = await build({ entryPoints: [join(here, entry)], ...settings, ...options });
  return outputFiles[0].text;
}

// A page on disk cannot start a worker that is a module, so this one's top-level awaits go inside a function.
function bundleWorker() {
  const modules = readdirSync(cubby).filter((name) => name.endsWith(".wasm") && name !== "command.wasm");
  const reader = `${modules.map((name, index) => `import module${index} from "./${name}";`).join("")}
    const modules = { ${modules.map((name, index) => `"/${name}": module${index}`)} };
    export const readUrl = async (url) => modules[url.pathname];`;
  return bundle("src/worker/main.ts", {
    format: "esm",
    external: ["path"], // named by glue that only the command runs
    loader: { ".wasm": "binary" },
    define: { "import.meta.url": '"file:///"' },
    banner: { js: "(async () => {" },
    footer: { js: "})().catch(reportError);" },
    plugins: [embed("#read-url", reader)],
  });
}

function listSamples() {
  return Object.entries(SAMPLES).map(([title, paths]) => ({
    title,
    path: basename(paths[0]),
    files: Object.fromEntries(
      paths.map((path) => [basename(path), readFileSync(join(project, "samples", path), "base64")]),
    ),
  }));
}

function gatherLicences() {
  return Object.keys(JSON.parse(read("package.json")).dependencies).map((name) => {
    const folder = join(project, "node_modules", name);
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name}\n\n${readFileSync(join(folder, file), "utf8").replaceAll("--", "")}`;
  });
}

const exporting = (value) => `export default ${JSON.stringify(value)}`;
const plugins = [embed("#worker", exporting(await bundleWorker())), embed("#samples", exporting(listSamples()))];
const script = (await bundle("src/main.ts", { plugins })).replaceAll("<!--", "\\x3C!--");
const style = await bundle("src/style.css");
const page = read("src/page.html")
  .replace("{{script hash}}", `sha256-${createHash("sha256").update(script).digest("base64")}`)
  .replace('<link rel="stylesheet" href="style.css" />', () => `<style>${style}</style>`)
  .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);
writeFileSync(
  process.argv[2],
  `${page}<!-- This page includes these libraries.\n\n${gatherLicences().join("\n")}-->\n`,
);
