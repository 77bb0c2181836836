// All output passes through here: results to standard output, everything else to standard error.
import { printable } from '../core';

const watched = new Set<NodeJS.WriteStream>();

function write(stream: NodeJS.WriteStream, output: string | Uint8Array): void {
  if (!watched.has(stream)) {
    watched.add(stream);
    stream.on('error', (error: NodeJS.ErrnoException) => {
      // A reader such as `head` that has seen enough is no fault, and the exit status still tells of the findings.
      if (error.code === 'EPIPE' || stream !== process.stdout) return;
      complain(`The output can't be written (${error.code ?? error.message}).`);
      process.exit(2);
    });
  }
  stream.write(output);
}

export function print(result: string | Uint8Array): void {
  if (result.length > 0) write(process.stdout, result);
}

export function printJson(result: object): void {
  print(`${JSON.stringify(result, undefined, 2)}\n`);
}

/** Text for standard error that is already laid out and safe to show. */
export function printAside(text: string): void {
  if (text) write(process.stderr, text);
}

/** One line on standard error, which may hold users' text. */
export function complain(message: string): void {
  printAside(`sparkcheck: ${printable(message)}\n`);
}

export function usesColour(stream: NodeJS.WriteStream = process.stdout): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return stream.isTTY && TERM !== 'dumb';
}
