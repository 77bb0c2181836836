// All output passes through here: results to standard output, everything else to standard error.
import { fstatSync, writeSync } from 'node:fs';
import { printable } from '../core';
import { EXIT } from './command';

type Channel = 'stdout' | 'stderr';

const DESCRIPTORS = { stdout: 1, stderr: 2 };
const streamed = new Set<Channel>();

/** Setting up Node's streams would be a fifth of a short run, so they are left until something needs them. */
function write(channel: Channel, output: string | Uint8Array): void {
  let rest = typeof output === 'string' ? Buffer.from(output) : output;
  // Only a stream writes Unicode to the Windows console.
  if (streamed.has(channel) || process.platform === 'win32') {
    stream(channel, rest);
    return;
  }
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(DESCRIPTORS[channel], rest));
  } catch (error) {
    // A pipe that is full, and was opened so as not to block.
    if ((error as NodeJS.ErrnoException).code === 'EAGAIN') stream(channel, rest);
    else failed(channel, error as NodeJS.ErrnoException);
  }
}

function stream(channel: Channel, output: Uint8Array): void {
  if (!streamed.has(channel)) process[channel].on('error', (error: NodeJS.ErrnoException) => failed(channel, error));
  streamed.add(channel);
  process[channel].write(output);
}

function failed(channel: Channel, error: NodeJS.ErrnoException): void {
  // A reader such as `head` that has seen enough is no fault, and the exit status still tells of the findings.
  if (error.code === 'EPIPE' || channel === 'stderr') return;
  complain(`The output can't be written (${error.code ?? error.message}).`);
  process.exit(EXIT.trouble);
}

export function print(result: string | Uint8Array): void {
  if (result.length > 0) write('stdout', result);
}

export function printJson(result: object): void {
  print(`${JSON.stringify(result, undefined, 2)}\n`);
}

/** Text for standard error that is already laid out and safe to show. */
export function printAside(text: string): void {
  if (text) write('stderr', text);
}

/** One line on standard error, which may hold users' text. */
export function complain(message: string): void {
  printAside(`sparkcheck: ${printable(message)}\n`);
}

/** Exiting spares the time to free memory, but would lose output that is still on its way through a stream. */
export function finish(status: number): void {
  process.exitCode = status;
  if (streamed.size === 0) process.exit();
}

export function usesColour(channel: Channel = 'stdout'): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return TERM !== 'dumb' && isTerminal(channel);
}

/** Loads Node's modules for a terminal now, if there is one. */
export function prepareOutput(): void {
  isTerminal('stdout');
}

function isTerminal(channel: Channel): boolean {
  const mayBe = process.platform === 'win32' || fstatSync(DESCRIPTORS[channel]).isCharacterDevice();
  return mayBe && process[channel].isTTY;
}
