// `npm run bench [FOLDER]`: measures SparkCheck beside its baselines. docs/performance.md gives the method.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { badInputs } from './bad-inputs.mjs';
import * as baselines from './baselines.mjs';
import { scriptFolder } from './generated.mjs';
import { coldCheck, editing, growth, serverStart, wholeFolder } from './measures.mjs';

const EDITED_LINES = 200;

/** By extension or shebang. Both linters are given this same list. */
function scriptsUnder(folder) {
  const isScript = (file) => /\.(?:sh|bash)$/.test(file) || /^#!.*\b(?:ba)?sh\b/.test(readFileSync(file, 'latin1'));
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => !/[\\/](?:\.git|node_modules)[\\/]/.test(file.slice(folder.length)) && isScript(file))
    .sort();
}

/** Of the scripts that name spark-submit, the one whose length is nearest to that of the target. */
function scriptToEdit(scripts) {
  return scripts
    .map((file) => ({ file, text: readFileSync(file, 'utf8') }))
    .filter(({ text }) => /^[^#\n]*spark-submit/m.test(text))
    .map(({ file, text }) => ({ file, lines: text.trimEnd().split('\n').length }))
    .sort((a, b) => Math.abs(a.lines - EDITED_LINES) - Math.abs(b.lines - EDITED_LINES))[0];
}

async function printTable(heading, sources) {
  const print = (cells) => console.log(`| ${cells.map((cell, at) => cell.padEnd([39, 36, 45, 6][at])).join(' | ')} |`);
  console.log();
  print([heading, 'Measured', 'Target', 'Result']);
  print(Array(4).fill('---'));
  for (const rows of sources) {
    for await (const { measure, measured, target, met } of rows) {
      print([measure, measured, target, met === undefined ? 'not measured' : met ? 'met' : 'missed']);
    }
  }
}

function stop(message) {
  console.error(message);
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), 'sparkcheck-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

// npm runs scripts from the package's folder, and keeps the user's in INIT_CWD.
const [given] = process.argv.slice(2);
const folder = given ? resolve(process.env.INIT_CWD ?? '.', given) : scriptFolder(join(scratch, 'scripts'), 200);
if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) stop(`${given} is not a folder.`);
const scripts = scriptsUnder(folder);
const edited = scriptToEdit(scripts) ?? stop(`No script under ${given} runs spark-submit.`);

const shellCheck = baselines.shellCheck();
// Without ShellCheck, bash-language-server has no diagnostics to give.
const bashServer = shellCheck && baselines.bashServer();
const emptyServer = baselines.emptyServer(scratch);
const version = (command) => (command ? baselines.versionOf(command) : 'not found');

console.log(`Node ${process.version}; ShellCheck ${version(shellCheck)}; bash-language-server ${version(bashServer)}`);
console.log(`${cpus().length} cores, ${process.platform} ${process.arch}, load ${loadavg()[0].toFixed(1)}`);
console.log(`Scripts: ${given ?? 'generated'}. Edited: ${edited.file.slice(folder.length + 1)}, ${edited.lines} lines`);

const setting = { scratch, scripts, editedScript: edited.file, shellCheck, bashServer, emptyServer };
await printTable(
  'Measure',
  [wholeFolder, coldCheck, serverStart, editing, growth].map((measure) => measure(setting)),
);
await printTable('Bad input', [badInputs(scratch)]);
