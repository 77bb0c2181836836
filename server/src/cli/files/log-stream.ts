import { createReadStream, statSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { MIB } from '../../core';
import { printAside } from '../terminal';

const GZIP = '\x1f\x8b';
const OTHER_ARCHIVES = ['PK\x03\x04', 'BZh', '\x28\xb5\x2f\xfd', '\xfd7zXZ', 'LZ4Block'];
const PROGRESS_EVERY_MS = 200;

/** The text of a log, a piece at a time. `-` is standard input. Gzip is known by its first bytes, as a pipe has no name. */
export async function* logText(path: string): AsyncGenerator<string> {
  const totalBytes = path === '-' ? 0 : statSync(path).size;
  const source = path === '-' ? process.stdin : createReadStream(path);
  const chunks = withProgress(source, totalBytes);
  const first = await chunks.next();
  if (first.done) return;
  const start = first.value.toString('latin1', 0, 8);
  if (OTHER_ARCHIVES.some((magic) => start.startsWith(magic))) {
    source.destroy();
    throw new Error('it is compressed with something other than gzip. Unpack it, or pipe it in');
  }
  const bytes = Readable.from(prepended(first.value, chunks), { objectMode: false });
  // Not imported, or every command would wait for it to load.
  const { createGunzip } = process.getBuiltinModule('node:zlib');
  // An error of either stream comes out of the last one.
  const plain = start.startsWith(GZIP)
    ? pipeline(bytes, createGunzip({ chunkSize: 64 * 1024 }), () => undefined)
    : bytes;
  yield* plain.setEncoding('utf8') as AsyncIterable<string>;
}

async function* prepended(first: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield first;
  yield* rest;
}

/** On a terminal, keeps one line of standard error up to date, and clears it at the end. A pipe's size is 0. */
async function* withProgress(source: AsyncIterable<Buffer>, totalBytes: number): AsyncGenerator<Buffer> {
  let readBytes = 0;
  let shownAt = Date.now();
  let shown = '';
  try {
    for await (const chunk of source) {
      yield chunk;
      readBytes += chunk.length;
      if (!process.stderr.isTTY || Date.now() - shownAt < PROGRESS_EVERY_MS) continue;
      const share = totalBytes > 0 ? ` of ${Math.ceil(totalBytes / MIB)}` : '';
      shown = `Read ${Math.floor(readBytes / MIB)}${share} MiB`;
      shownAt = Date.now();
      printAside(`\r${shown}`);
    }
  } finally {
    if (shown) printAside(`\r${' '.repeat(shown.length)}\r`);
  }
}
