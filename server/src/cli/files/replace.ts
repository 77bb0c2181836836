import { accessSync, closeSync, constants, fchmodSync, fchownSync, fstatSync, fsyncSync, openSync } from 'node:fs';
import { readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes beside the file and renames, so that it is never half written. Links, mode and owner stay. */
export function replaceFile(file: string, expected: Buffer, text: string): void {
  const target = realpathSync.native(file);
  // A rename would get past the file's own permissions.
  accessSync(target, constants.W_OK);
  if (!readFileSync(target).equals(expected)) throw new Error('it changed while it was being checked');

  const { mode, uid, gid } = statSync(target);
  const draft = join(dirname(target), `.sparkcheck-${process.pid}.tmp`);
  const descriptor = openSync(draft, 'wx', 0o600);
  try {
    try {
      writeFileSync(descriptor, text);
      const made = fstatSync(descriptor);
      if (made.uid !== uid || made.gid !== gid) fchownSync(descriptor, uid, gid);
      fchmodSync(descriptor, mode);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
