// Bundles everything into dist/. `node scripts/build.mjs sparkcheck server` builds only the bundles named.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { saveCommandBytecode, saveServerBytecode } from './bytecode.mjs';
import { thirdPartyNotices } from './notices.mjs';

const root = join(dirname(fileURLToPath(import.meta.url)), '..');

// `module` comes first because jsonc-parser's `main` loads its parts in a way that can't be bundled.
const NODE = { platform: 'node', format: 'cjs', target: 'node20', mainFields: ['module', 'main'] };
const BROWSER = { platform: 'browser', format: 'iife', target: 'es2022' };

// V8 loads one long string much faster than thousands of short ones.
const CATALOGUE_AS_ONE_STRING = {
  name: 'catalogue',
  setup({ onLoad }) {
    onLoad({ filter: /catalogue\.generated\.json$/ }, ({ path }) => {
      const lines = JSON.parse(readFileSync(path, 'utf8'));
      return { contents: `export default ${JSON.stringify(lines.join('\n'))}.split('\\n');` };
    });
  },
};

// jsonc-parser's formatter fills tables as it loads. This lets it be left out of a bundle that formats nothing.
const UNUSED_JSONC_TABLES = {
  name: 'jsonc-parser',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/string-intern$/ }, ({ resolveDir, path }) => ({
      path: join(resolveDir, `${path}.js`),
      sideEffects: false,
    }));
  },
};

// Few runs need these CommonJS libraries, so each export is a getter that loads its library.
const LIBRARIES_ON_FIRST_USE = {
  name: 'first-use',
  setup({ onResolve, onLoad }) {
    const load = createRequire(import.meta.url);
    onResolve({ filter: /^(?:@rgrove\/parse-xml|dot-properties)$/ }, ({ path }) => ({ path, namespace: 'lazy' }));
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
      const library = `require(${JSON.stringify(load.resolve(path))})`;
      const getters = Object.keys(load(path)).map((name) => `get ${name}() { return ${library}.${name}; }`);
      return { contents: `module.exports = { __esModule: true, ${getters.join(', ')} };`, resolveDir: root };
    });
  },
};

// The launcher evaluates the bundle and calls what it gives.
const FOR_LAUNCHER = {
  banner: { js: '(function (require, __dirname, __filename) {' },
  footer: { js: '})' },
  plugins: [CATALOGUE_AS_ONE_STRING, UNUSED_JSONC_TABLES, LIBRARIES_ON_FIRST_USE],
};

/** What each launcher starts, and how that bundle's bytecode is saved. */
const LAUNCHERS = new Map([
  ['sparkcheck', { starts: 'cli', saveBytecode: saveCommandBytecode }],
  ['server', { starts: 'lsp', saveBytecode: saveServerBytecode }],
]);

function launcher(name) {
  const define = { BUNDLE: JSON.stringify(LAUNCHERS.get(name).starts) };
  return { ...NODE, entryPoints: ['server/src/launcher.ts'], define };
}

// For stepping through the sources. The source map's paths start from `outdir`.
const IS_DEBUG = Boolean(process.env.SPARKCHECK_DEBUG_BUILD);
const DEBUG = { minify: false, sourcemap: 'inline', outdir: 'dist' };

const SERVER = { ...NODE, entryPoints: ['server/src/lsp/node.ts'] };

const BUNDLES = new Map([
  ['sparkcheck', { ...launcher('sparkcheck'), banner: { js: '#!/usr/bin/env node' } }],
  ['cli', { ...NODE, entryPoints: ['server/src/cli/main.ts'], ...FOR_LAUNCHER }],
  // A debugger can't map code that a launcher evaluates back to its sources.
  ['server', IS_DEBUG ? SERVER : launcher('server')],
  ['lsp', { ...SERVER, ...FOR_LAUNCHER }],
  ['server.browser', { ...BROWSER, entryPoints: ['server/src/lsp/browser.ts'] }],
  ['extension', { ...NODE, entryPoints: ['client/src/node.ts'], external: ['vscode'] }],
  ['extension.browser', { ...BROWSER, format: 'cjs', entryPoints: ['client/src/browser.ts'], external: ['vscode'] }],
  ['panel', { ...BROWSER, entryPoints: ['client/src/panel/webview.ts'] }],
]);

/** Renamed into place, so that a test or another build never meets half a file. */
function publish(name, contents) {
  const target = join(root, 'dist', name);
  const draft = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(draft, contents, { mode: contents.startsWith('#!') ? 0o755 : 0o644 });
  renameSync(draft, target);
}

/** Gives the files whose code is in the bundle. */
async function bundle(name) {
  const { outputFiles, metafile } = await build({
    ...BUNDLES.get(name),
    absWorkingDir: root,
    bundle: true,
    minify: true,
    legalComments: 'none',
    metafile: true,
    write: false,
    ...(IS_DEBUG && DEBUG),
  });
  const [{ text }] = outputFiles;
  const isLaunched = [...LAUNCHERS.values()].some(({ starts }) => starts === name);
  publish(`${name}.js`, isLaunched ? `// ${createHash('sha256').update(text).digest('hex')}\n${text}` : text);
  const [{ inputs }] = Object.values(metafile.outputs);
  return Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
}

const named = process.argv
  .slice(2)
  .flatMap((name) => (LAUNCHERS.has(name) ? [name, LAUNCHERS.get(name).starts] : name));
const unknown = named.find((name) => !BUNDLES.has(name));
if (unknown !== undefined) {
  console.error(`There is no bundle "${unknown}". The bundles are ${[...BUNDLES.keys()].join(', ')}.`);
  process.exit(2);
}

const names = named.length > 0 ? named : [...BUNDLES.keys()];
const results = await Promise.allSettled(names.map(bundle));
const failures = results.filter(({ status }) => status === 'rejected');
// esbuild has printed its own errors.
for (const { reason } of failures) if (!reason.errors) console.error(reason);
if (failures.length > 0) process.exit(1);

await Promise.all(names.map((name) => LAUNCHERS.get(name)?.saveBytecode(root)));
if (named.length === 0) {
  const bundledFiles = results.flatMap(({ value }) => value);
  publish('THIRD-PARTY-NOTICES.txt', thirdPartyNotices(root, bundledFiles));
}
