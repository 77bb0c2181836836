// Runs a bundle with the bytecode that the build saved for it. Compiling is most of a short run's cost.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** Its name without the ending, filled in by the build. */
declare const BUNDLE: string;

const filename = `${BUNDLE}.js`;
const cacheFile = join(__dirname, `${BUNDLE}.cache`);
// Given an encoding, Node reads in small steps.
const code = readFileSync(join(__dirname, filename)).toString();

// V8 checks little more than its version and the code's length. The bundle's first line is a digest of the rest.
const stamp = Buffer.from(
  `${process.version} ${process.platform} ${process.arch} ${code.slice(0, code.indexOf('\n'))}\n`,
);

function savedBytecode(): Buffer | undefined {
  try {
    const cache = readFileSync(cacheFile);
    // The stamp comes last, because V8 copies bytecode that does not start on a word boundary.
    return cache.subarray(-stamp.length).equals(stamp) ? cache.subarray(0, -stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

const isBuilding = process.env.SPARKCHECK_SAVE_BYTECODE !== undefined;
const script = new Script(code, { filename, cachedData: isBuilding ? undefined : savedBytecode() });
if (isBuilding) {
  // At the end, when every function that the run needed has been compiled.
  process.on('exit', () => {
    const draft = `${cacheFile}.${process.pid}.tmp`;
    writeFileSync(draft, Buffer.concat([script.createCachedData(), stamp]));
    renameSync(draft, cacheFile);
  });
}

const run = script.runInThisContext() as (load: NodeJS.Require, folder: string, file: string) => void;
run(require, __dirname, __filename);
