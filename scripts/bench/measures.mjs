// Each measure yields rows of the table. `met` is absent where a baseline is missing.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { GROWTHS, written } from './generated.mjs';
import { ServerSession } from './server-session.mjs';
import { checkMs, inTurns, lintMs, ROOT } from './timing.mjs';

const SERVER = [process.execPath, join(ROOT, 'dist/server.js'), '--stdio'];
const EDITS = 1000;
const RESIDENT_LIMIT_MB = 85;

const shown = (ms) => `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;

function fasterBy(factor, measure, oursMs, baselineMs, baseline) {
  const target = `at least ${factor}× faster than ${baseline}`;
  if (baselineMs === undefined) return { measure, target, measured: `${shown(oursMs)}; baseline missing` };
  const ratio = baselineMs / oursMs;
  const measured = `${ratio.toFixed(1)}× (${shown(oursMs)} against ${shown(baselineMs)})`;
  return { measure, target, measured, met: ratio >= factor };
}

function atMost(factor, measure, oursMs, baselineMs, baseline) {
  const ratio = oursMs / baselineMs;
  const measured = `${ratio.toFixed(2)}× (${shown(oursMs)} against ${shown(baselineMs)})`;
  return { measure, target: `at most ${factor}× ${baseline}`, measured, met: ratio > 0 && ratio <= factor };
}

export async function* wholeFolder({ scripts, shellCheck }) {
  const [ours, theirs] = await inTurns(3, [
    () => checkMs(scripts),
    shellCheck && (() => lintMs(shellCheck[0], ['--norc', ...scripts])),
  ]);
  yield fasterBy(15, `\`check\` on ${scripts.length} scripts`, ours, theirs, 'ShellCheck');
}

/** Each round takes another script, so that the median is that of a typical one. */
export async function* coldCheck({ scripts }) {
  const rounds = 41;
  const [ours, bare] = await inTurns(rounds, [
    (round) => checkMs([scripts[Math.floor((round * scripts.length) / rounds)]]),
    () => lintMs(process.execPath, ['-e', '0']),
  ]);
  yield atMost(2, '`check` on one script, cold', ours, bare, '`node -e 0`');
}

export async function* serverStart({ editedScript, emptyServer, scratch }) {
  // Bytecode suits only the Node that saved it, so the extension ships without.
  for (const name of ['server.js', 'lsp.js']) cpSync(join(ROOT, 'dist', name), join(scratch, 'dist', name));
  const servers = [SERVER, [process.execPath, join(scratch, 'dist/server.js'), '--stdio'], [...emptyServer, '--stdio']];
  const startMs = (command) => async () => {
    const session = await ServerSession.open(command, editedScript);
    await session.close();
    return session.startMs;
  };
  const [ours, plain, empty] = await inTurns(15, servers.map(startMs));
  yield atMost(2, 'Server start to first diagnostics', ours, empty, 'an empty server');
  yield atMost(2, 'The same without saved bytecode', plain, empty, 'an empty server');
}

export async function* editing({ editedScript, bashServer }) {
  const ours = await ServerSession.open(SERVER, editedScript);
  const atStartMB = ours.residentMB();
  const theirs = bashServer && (await ServerSession.open([...bashServer, 'start'], editedScript));
  const [oursMs, theirsMs] = await inTurns(15, [() => ours.editMs(), theirs && (() => theirs.editMs())]);
  await theirs?.close();
  yield fasterBy(30, 'Edit to diagnostics', oursMs, theirsMs, 'bash-language-server');

  for (let edit = 0; edit < EDITS; edit++) await ours.editMs();
  const atEndMB = ours.residentMB();
  await ours.close();
  yield {
    measure: "Server's resident memory",
    measured: `${atStartMB.toFixed(0)} MB; ${atEndMB.toFixed(0)} MB after ${EDITS} edits`,
    target: `under ${RESIDENT_LIMIT_MB} MB`,
    met: Math.max(atStartMB, atEndMB) < RESIDENT_LIMIT_MB,
  };
}

/** Start-up is taken off both times, since it would hide growth. */
export async function* growth({ scratch }) {
  const empty = written(scratch, 'empty.sh', '');
  for (const [what, [count, write]] of Object.entries(GROWTHS)) {
    const paths = [count, 10 * count].map((size) => write(join(scratch, `${size}-${what}`), size));
    const [start, small, large] = await inTurns(
      3,
      [empty, ...paths].map((path) => () => checkMs([path])),
    );
    yield atMost(11, `${10 * count} ${what} against ${count}`, large - start, small - start, 'the time');
  }
}
