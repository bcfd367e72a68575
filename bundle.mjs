// Builds static/dist: files named by their content, a gzip and a Brotli copy of each, and manifest.json, which
// tells the server what each page will ask for.

import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, posix, relative, sep } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import { build } from "esbuild";

const OUT = "static/dist";
const SCRIPT = "static/js/main.jsx";
const STYLES = "static/css/app.css";
const CURTAIN = "static/css/curtain.css";
const REGISTRIES = { pages: "static/js/pages", games: "static/js/games", labs: "static/js/lab" };
const REGISTRY_LINE = /^ +"?([\w-]+)"?:[^:]*?import\("(.+?)"\)/gm;
const SMALL_CHUNK_BYTES = 5000;

const bundle = (plugins) =>
  build({
    entryPoints: [{ in: SCRIPT, out: "app" }, STYLES, CURTAIN],
    outdir: OUT,
    entryNames: "[name]-[hash]",
    chunkNames: "chunk-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
    metafile: true,
    write: false,
    plugins,
  });

/** A file, and all that must arrive before it can run. */
function closure(graph, file, found = new Set()) {
  if (found.has(file)) return found;
  found.add(file);
  for (const { path, kind, external } of graph[file].imports) {
    if (kind === "import-statement" && !external) closure(graph, path, found);
  }
  return found;
}

/**
 * esbuild makes a chunk for each set of pages that share a module, and dozens of tiny files queue for a browser's six
 * connections. If every entry imports the shell's small modules, they become one chunk.
 */
function gatherSmallModules({ inputs, outputs }) {
  const chunks = Object.values(outputs);
  const isLight = (file) => [...closure(inputs, file)].every((used) => !/node_modules\/(?!preact\/)/.test(used));
  const small = chunks
    .filter(({ entryPoint, bytes }) => !entryPoint && bytes < SMALL_CHUNK_BYTES)
    .flatMap((chunk) => Object.keys(chunk.inputs))
    .filter((file) => /^static\/js\/(shell|net)\//.test(file) && isLight(file));
  const entries = new Set(chunks.map(({ entryPoint }) => entryPoint));
  return {
    name: "gather",
    setup(esbuild) {
      esbuild.onLoad({ filter: /\.jsx?$/ }, async ({ path }) => {
        const entry = relative(".", path).replaceAll(sep, "/");
        if (!entries.has(entry)) return;
        const imports = small.map((file) => `import "./${posix.relative(posix.dirname(entry), file)}";`);
        return { contents: (await readFile(path, "utf8")) + imports.join(""), loader: "jsx" };
      });
    },
  };
}

async function manifestOf({ outputs }) {
  function filesOf(source) {
    const entry = Object.keys(outputs).find((file) => outputs[file].entryPoint === source);
    return [...closure(outputs, entry)].map((file) => basename(file));
  }
  const manifest = { curtain: filesOf(CURTAIN)[0], styles: filesOf(STYLES)[0], scripts: filesOf(SCRIPT) };
  for (const [kind, folder] of Object.entries(REGISTRIES)) {
    const lines = [...(await readFile(`${folder}/registry.js`, "utf8")).matchAll(REGISTRY_LINE)];
    manifest[kind] = Object.fromEntries(lines.map(([, name, path]) => [name, filesOf(posix.join(folder, path))]));
  }
  return manifest;
}

async function save({ path, contents }) {
  await writeFile(path, contents);
  await writeFile(`${path}.gz`, await promisify(gzip)(contents, { level: 9 }));
  await writeFile(`${path}.br`, await promisify(brotliCompress)(contents));
}

const draft = await bundle([]).catch(() => process.exit(1)); // esbuild has said why
const { metafile, outputFiles } = await bundle([gatherSmallModules(draft.metafile)]);
await rm(OUT, { recursive: true, force: true });
await mkdir(OUT, { recursive: true });
await Promise.all(outputFiles.map(save));
await writeFile(`${OUT}/manifest.json`, JSON.stringify(await manifestOf(metafile)));
