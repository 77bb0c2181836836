import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const REPOSITORY = join(__dirname, '..', '..');
export const BUNDLE = join(REPOSITORY, 'dist', 'sparkcheck.js');

const folders: string[] = [];
process.on('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

interface Surroundings {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** A folder inside the sandbox. */
  cwd?: string;
}

/** A fresh repository holding these files, in which to run the built command. */
export function sandbox(files: Record<string, string | Buffer> = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sparkcheck-')));
  folders.push(root);
  mkdirSync(join(root, '.git'));
  const path = (name: string) => join(root, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }

  const runWith = ({ input = '', env, cwd = '.' }: Surroundings, ...args: string[]) =>
    spawnSync(process.execPath, [BUNDLE, ...args], {
      cwd: path(cwd),
      input,
      env: { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined, ...env },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      timeout: 50_000,
    });
  const run = (...args: string[]) => runWith({}, ...args);

  return {
    root,
    path,
    run,
    runWith,
    read: (name: string) => readFileSync(path(name), 'utf8'),
    findings: (...args: string[]) => JSON.parse(run('check', '--format', 'json', ...args).stdout).findings,
  };
}
