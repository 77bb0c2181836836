// Each gives a command as an array, or nothing if the program can't be had.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT, timed } from './timing.mjs';

const BASH_SERVER = 'bash-language-server';
const BASH_SERVER_VERSION = '5.8.1';

export function versionOf([command, ...args]) {
  const { status, stdout } = timed(command, [...args, '--version'], { encoding: 'utf8' });
  return status === 0 ? /\d+\.\d+\.\d+/.exec(stdout)?.[0] : undefined;
}

export function shellCheck() {
  return versionOf(['shellcheck']) && ['shellcheck'];
}

export function emptyServer(scratch) {
  const outfile = join(scratch, 'empty-server.js');
  const entryPoints = [join(ROOT, 'scripts/bench/empty-server.mjs')];
  buildSync({ entryPoints, outfile, bundle: true, minify: true, platform: 'node', target: 'node20' });
  return [process.execPath, outfile];
}

/** The one on PATH, or else a pinned one, installed once into a cache folder. */
export function bashServer() {
  if (versionOf([BASH_SERVER])) return [BASH_SERVER];
  const cache = join(ROOT, 'node_modules/.cache', `${BASH_SERVER}-${BASH_SERVER_VERSION}`);
  const command = [process.execPath, join(cache, 'node_modules', BASH_SERVER, 'out/cli.js')];
  if (!existsSync(command[1])) {
    const flags = ['--prefix', cache, '--ignore-scripts', '--no-audit', '--no-fund'];
    spawnSync('npm', ['install', ...flags, `${BASH_SERVER}@${BASH_SERVER_VERSION}`], { timeout: 60_000 });
  }
  return versionOf(command) && command;
}
