// Bundles src/ into scripts/. With --check it writes nothing, and fails if scripts/ is stale.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';

const root = fileURLToPath(new URL('.', import.meta.url));

const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

const NOTICE = 'Built from src/ by build.mjs. Do not edit.';

const source = readdirSync(join(root, 'src'), { recursive: true })
  .map((name) => name.replaceAll('\\', '/'))
  .filter((name) => name.endsWith('.ts'))
  .sort()
  .map((name) => readFileSync(join(root, 'src', name), 'utf8'))
  .join('');

// An ES import of a built-in runs all its lazy getters, which costs milliseconds on every start.
// So each becomes a module that takes only the names that the source uses.
const leanBuiltins = {
  name: 'lean-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'builtin', sideEffects: false }));
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => {
      const imports = source.matchAll(new RegExp(`^import \\{([^}]+)\\} from '${path}'`, 'gm'));
      const names = new Set([...imports].flatMap(([, list]) => list.match(/\w+/g)));
      return { contents: `export const { ${[...names].sort().join(', ')} } = process.getBuiltinModule('${path}');` };
    });
  },
};

// Changes with the source, so that no build resumes from a checkpoint that another one wrote.
const buildId = createHash('sha256').update(source).digest('hex').slice(0, 12);

export const options = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  write: false,
  plugins: [leanBuiltins],
  define: { BUILD_ID: JSON.stringify(buildId), PACKAGE_VERSION: JSON.stringify(version) },
};

const asScripts = { outdir: 'scripts', outExtension: { '.js': '.mjs' } };

const TOO_OLD = '`session-observer needs Node 20.19, or 22.13 or later, and this is ${process.version}.`';

const COMMAND_BANNER = `#!/usr/bin/env node
// ${NOTICE}
if (!process.getBuiltinModule) {
  console.error(${TOO_OLD});
  process.exit(1);
}`;

/** The scripts that load the core with its bytecode. */
async function entry() {
  const bundle = async (entryPoints, js) =>
    (await build({ ...options, ...asScripts, entryPoints, banner: { js } })).outputFiles;
  return [
    ...(await bundle({ 'session-observer': 'src/surfaces/cli/entry.ts' }, COMMAND_BANNER)),
    ...(await bundle({ 'pool-worker': 'src/surfaces/cli/worker-entry.ts' }, `// ${NOTICE}`)),
  ];
}

const PARTS = {
  cli: 'src/surfaces/cli/main.ts',
  probe: 'src/surfaces/cli/probe.ts',
  dsh: 'src/surfaces/dsh/worker.ts',
  pool: 'src/surfaces/pool/worker.ts',
  dashboard: 'src/surfaces/dashboard/jobs/worker.ts',
  library: 'src/index.ts',
};

// Any module is run only when it is needed, so `import()` has nothing to add. esbuild would wrap each module for it.
const staticImports = {
  name: 'static-imports',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const imports = [];
      const body = readFileSync(path, 'utf8').replace(/\bimport\(('\.[^']+')\)/g, (_, file) => {
        const name = `imported${imports.length}`;
        imports.push(`import * as ${name} from ${file};\n`);
        return `Promise.resolve(${name})`;
      });
      return { contents: imports.join('') + body, loader: 'ts' };
    });
  },
};

/** scripts/core.mjs: all of the program, as one function from its URL to its parts. The entry script can keep that compiled. */
async function core() {
  const parts = Object.entries(PARTS);
  const contents =
    parts.map(([name, path]) => `import * as ${name} from './${path}';\n`).join('') +
    `globalThis.PARTS = { ${parts.map(([name]) => `${name}: () => ${name}`)} };`;
  const { outputFiles, metafile } = await build({
    ...options,
    stdin: { contents, resolveDir: root },
    plugins: [leanBuiltins, staticImports],
    metafile: true,
    define: { ...options.define, 'import.meta.url': 'scriptUrl' },
  });
  refuseChangingExports(Object.keys(metafile.inputs));
  const body = (await deferModules(outputFiles[0].text)).replace('globalThis.PARTS =', 'return');
  // Every command reads all of it, at about 1.5 ms a megabyte.
  const { code } = await transform(`export default function (scriptUrl, $hasRun) {\n"use strict";\n${body}}`, {
    minify: true,
    lineLimit: 160,
    target: options.target,
  });
  const text = `// ${NOTICE}\nexport default (${code.slice(code.indexOf('function'))});\n`;
  // The entry script reads it as Latin-1, which is the quickest. esbuild escapes only strings.
  const escaped = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return { path: join(root, 'scripts/core.mjs'), text: text.replace(/[^\0-\x7f]/g, escaped) };
}

/**
 * Makes each module of a bundle a function, which runs when another module first reads one of its names. Most commands
 * import far more than they use. A module puts `name` into the shared `name$`, and others read `(name$ ?? $(module)[place])`.
 * Each that runs is marked in `$hasRun`, for the bytecode cache.
 */
async function deferModules(bundle) {
  const [helpers, ...sections] = bundle.split(/^(?=\/\/ (?:src\/|builtin:|<stdin>))/m);
  // A module can come in several sections.
  const titles = [...new Set(sections.map(readTitle))];
  const modules = titles.map((title, at) => {
    const text = sections.filter((section) => readTitle(section) === title).join('');
    return { title, at, text, shared: [] };
  });
  const owners = new Map(modules.flatMap((module) => listDeclared(module.text).map((name) => [name, module])));
  const toReference = (_, name) => {
    const { at, shared } = owners.get(name);
    if (!shared.includes(name)) shared.push(name);
    return `(${name}$ ?? $(${at})[${shared.indexOf(name)}])`;
  };
  // `define` replaces a name only where it is not bound, so esbuild finds the other modules' names for us.
  const mark = async ({ text }) => {
    const names = text.match(/[\w$]+/g).filter((word) => owners.has(word));
    return (await transform(text, { define: Object.fromEntries(names.map((name) => [name, `${name}$FOREIGN`])) })).code;
  };
  const bodies = (await Promise.all(modules.map(mark))).map((text) => text.replace(/([\w$]+)\$FOREIGN/g, toReference));
  const main = bodies.pop();
  const functions = bodies.map((body, at) => {
    const { title, shared } = modules[at];
    return `${title}\n() => {\n${body}return [${shared.map((name) => `${name}$ = ${name}`).join(', ')}];\n},\n`;
  });
  return `${helpers}var ${modules.flatMap(({ shared }) => shared.map((name) => `${name}$`)).join(', ')};
const $results = [];
const $ = (at) => {
  if ($hasRun) $hasRun[at] = 1;
  return ($results[at] ??= $modules[at]());
};
const $modules = [
${functions.join('')}];
${main}`;
}

function readTitle(section) {
  return section.slice(0, section.indexOf('\n'));
}

/** If this missed a name, the linter would find it undefined in the core. */
function listDeclared(text) {
  const declarations = text.matchAll(/^(?:(?:async )?function\*? ([\w$]+)|var ([\w$]+|[[{][^=]*?[\]}])(?: =|;))/gm);
  return [...declarations].flatMap(([, name, pattern]) => name ?? pattern.match(/[\w$]+(?![\w$:])/g));
}

/** An import becomes a copy, which would not follow a variable that changes. */
function refuseChangingExports(modules) {
  const path = modules.find(
    (each) => each.startsWith('src/') && /^export let /m.test(readFileSync(join(root, each), 'utf8')),
  );
  if (path) throw new Error(`${path} exports a variable with "let". Export a function that reads it.`);
}

/** scripts/index.mjs, probe-local.mjs and the other workers, which only pass on a part of the core. */
function wrappers() {
  const exported = readFileSync(join(root, 'src/index.ts'), 'utf8').match(/(?<=^export (?:async )?function )\w+/gm);
  const load = "import core from './core.mjs';\n\n";
  return [
    {
      path: join(root, 'scripts/index.mjs'),
      text: `// ${NOTICE}\n${load}if (!process.getBuiltinModule) throw new Error(${TOO_OLD});\n\nexport const { ${[...new Set(exported)].join(', ')} } = core(import.meta.url).library();\n`,
    },
    {
      path: join(root, 'scripts/probe-local.mjs'),
      text: `${COMMAND_BANNER}\n${load}process.exitCode = await core(import.meta.url).probe().run(process.argv.slice(2));\n`,
    },
    ...['dsh', 'dashboard'].map((part) => ({
      path: join(root, `scripts/${part}-worker.mjs`),
      text: `// ${NOTICE}\n${load}core(import.meta.url).${part}().serve();\n`,
    })),
  ];
}

/** scripts/page.mjs and page.css, which the dashboard sends to the browser. */
async function page() {
  const notice = `/* ${NOTICE} */`;
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['src/surfaces/dashboard/page/main.ts', 'src/surfaces/dashboard/page/styles/index.css'].map(
      (path) => ({
        in: path,
        out: 'page',
      }),
    ),
    bundle: true,
    format: 'esm',
    write: false,
    ...asScripts,
    banner: { js: notice, css: notice },
  });
  return outputFiles;
}

/** scripts/export.css, which goes into each exported page. */
async function exportStyles() {
  const [entryPoints, outfile] = [['src/features/export/page.css'], 'scripts/export.css'];
  return (await build({ absWorkingDir: root, entryPoints, outfile, bundle: true, minify: true, write: false }))
    .outputFiles;
}

/** scripts/dsh-plugin/, which `install` copies into DeepSeek Harness, and the tools that it registers. */
async function dshPlugin() {
  const textOf = async (path, more) =>
    (
      await build({
        absWorkingDir: root,
        bundle: true,
        write: false,
        entryPoints: [`src/surfaces/dsh/${path}`],
        ...more,
      })
    ).outputFiles[0].text;
  const banner = { js: `// ${NOTICE}` };
  const define = { STYLES: JSON.stringify(await textOf('client/styles.css', { minify: true })) };
  const exports = { '.': './index.mjs', './client': './client.js', './package.json': './package.json' };
  const manifest = {
    name: 'session-observer-dsh',
    version,
    private: true,
    type: 'module',
    exports,
    dsh: { client: { platform: 'web' } },
  };
  const { toolDefinitions } = await loaded('src/surfaces/dsh/worker.ts');
  const tools = toolDefinitions().map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return Object.entries({
    'dsh-plugin/package.json': `${JSON.stringify(manifest, undefined, 2)}\n`,
    'dsh-plugin/index.mjs': await textOf('host.ts', { platform: 'node', format: 'esm', banner }),
    'dsh-plugin/client.js': await textOf('client/main.ts', { format: 'iife', banner, define }),
    'dsh-tools.json': `${JSON.stringify(tools, undefined, 2)}\n`,
  }).map(([name, text]) => ({ path: join(root, 'scripts', name), text }));
}

/** references/commands.md, with its last part written from the command declarations. */
async function commandReference() {
  const path = join(root, 'references/commands.md');
  const { reference } = await loaded('src/surfaces/cli/reference.ts');
  return { path, text: readFileSync(path, 'utf8').replace(/(?<=-->\n)[^]*/, () => reference()) };
}

async function loaded(path) {
  const { outputFiles } = await build({ ...options, entryPoints: [path] });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}

/** scripts/index.d.mts: the library's functions, and just the types that they reach. */
function libraryTypes() {
  const out = mkdtempSync(join(tmpdir(), 'types-'));
  const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--rootDir', 'src', '--outDir', out];
  execFileSync(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), ...flags], {
    cwd: root,
    stdio: 'inherit',
  });
  const declarationsIn = (name) =>
    readFileSync(join(out, name), 'utf8').split(/^(?=(?:import|export|type|interface|declare|\/\*\*) ?)(?<!\*\/\n)/m);
  const nameOf = (text) => /^(?:export )?(?:type|interface|declare const) (\w+)/m.exec(text)?.[1];
  const all = readdirSync(out, { recursive: true })
    .filter((name) => name.endsWith('.d.ts'))
    .sort()
    .flatMap(declarationsIn);
  const kept = declarationsIn('index.d.ts').filter((text) => text.includes('declare function'));
  rmSync(out, { recursive: true });
  for (const text of kept) {
    for (const word of new Set(text.replace(/\/\*\*[^]*?\*\/|'.*?'/g, '').match(/\b[A-Z]\w+/g))) {
      const found = all.filter((other) => nameOf(other) === word);
      if (found.length > 1)
        throw new Error(`The library's types need one ${word}, and the source has ${found.length}.`);
      if (found[0] && !kept.includes(found[0])) kept.push(found[0]);
    }
  }
  const types = kept.map((text) => (nameOf(text) ? text.replace(/^export /m, '') : text));
  return {
    path: join(root, 'scripts/index.d.mts'),
    text: `// ${NOTICE}\n${types.join('')}export {};\n`,
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const files = [
    ...(await entry()),
    await core(),
    ...wrappers(),
    ...(await page()),
    ...(await exportStyles()),
    ...(await dshPlugin()),
    await commandReference(),
    libraryTypes(),
  ];
  for (const { path, text } of files) {
    if (!process.argv.includes('--check')) writeFileSync(path, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
    else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
      console.error(`${relative(root, path)} is stale. Run: npm run bundle`);
      process.exitCode = 1;
    }
  }
}
