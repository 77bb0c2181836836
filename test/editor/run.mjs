// Tests the extension in a real VS Code: `node test/editor/run.mjs [api] [workbench] [web]`, all by default.
// With CODE_SERVER_HOME set, the packaged .vsix is tested in code-server. Without it, @vscode/test-electron fetches a
// desktop VS Code and runs the api suite, which is the only one that needs no browser.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import Mocha from 'mocha';
import { launch } from './code-server/launch.mjs';
import { collect } from './results.mjs';
import { until } from './until.mjs';

const here = import.meta.dirname;
const root = path.join(here, '..', '..');
const folder = path.join(here, 'workspace');
const inCodeServer = Boolean(process.env.CODE_SERVER_HOME);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'sparkcheck-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

async function apiSuite() {
  const outdir = path.join(root, 'out', 'editor');
  const entryPoints = [path.join(here, 'api', '*.ts')];
  fs.rmSync(outdir, { recursive: true, force: true });
  await build({ entryPoints, outdir, bundle: true, platform: 'node', packages: 'external', logLevel: 'error' });
  const env = { SPARKCHECK_SUITE: path.join(outdir, 'index.js'), SPARKCHECK_RESULTS: path.join(scratch, 'api.json') };
  await (inCodeServer ? runInCodeServer(env) : runOnDesktop(env));
  return JSON.parse(fs.readFileSync(env.SPARKCHECK_RESULTS, 'utf8'));
}

async function runInCodeServer(env) {
  const workbench = await launch({ folder, env, companion: path.join(here, 'code-server', 'suite-runner') });
  await until("the suite's results", () => fs.existsSync(env.SPARKCHECK_RESULTS), 600_000).finally(workbench.close);
}

async function runOnDesktop(env) {
  const workspace = path.join(scratch, 'jobs');
  fs.cpSync(folder, workspace, { recursive: true });
  await runTests({
    extensionDevelopmentPath: root,
    extensionTestsPath: env.SPARKCHECK_SUITE,
    extensionTestsEnv: env,
    launchArgs: [workspace, '--disable-extensions', `--user-data-dir=${path.join(scratch, 'data')}`],
  }).catch((error) => {
    if (!fs.existsSync(env.SPARKCHECK_RESULTS)) throw error;
  });
}

async function browserSuite(file) {
  const mocha = new Mocha({ timeout: 180_000, reporter: Mocha.reporters.Base }).addFile(path.join(here, file));
  await mocha.loadFilesAsync();
  return collect(mocha.lazyLoadFiles(true));
}

const suites = new Map([['api', apiSuite]]);
if (inCodeServer) {
  suites.set('workbench', () => browserSuite('workbench.test.mjs'));
  suites.set('web', () => browserSuite('web.test.mjs'));
}

const results = [];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : suites.keys()) {
  const suite = suites.get(name) ?? (() => Promise.reject(new Error(`Here the suites are: ${[...suites.keys()]}.`)));
  const own = await suite().catch((error) => [{ title: `the ${name} suite runs`, failure: error.stack }]);
  if (own.length === 0) own.push({ title: `the ${name} suite runs`, failure: 'It has no tests.' });
  for (const { title, failure } of own) console.log(failure ? `FAIL ${title}\n${failure}\n` : `ok   ${title}`);
  results.push(...own);
}
const failed = results.filter(({ failure }) => failure).length;
console.log(`${results.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
