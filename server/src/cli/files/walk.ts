import { readdirSync, statSync, type Dirent } from 'node:fs';
import { kindOf, type FileKind } from '../../core';
import { Gitignores } from './gitignore';
import { readStart } from './read';

const SKIPPED_FOLDERS = ['.git', 'node_modules'];
/** Linux reads no more of a shebang line. */
const SHEBANG_BYTES = 256;

export interface Found {
  readonly file: string;
  readonly kind: FileKind;
}

/** The scripts and defaults files under a folder, by name. As in git, links to folders are not followed. */
export function findFiles(root: string, onUnreadable: (folder: string, error: unknown) => void): Found[] {
  const found: Found[] = [];
  const visit = (folder: string, gitignoresIn: (hasOwn: boolean) => Gitignores): void => {
    let entries: Dirent[] = [];
    try {
      entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      onUnreadable(folder, error);
    }
    const gitignores = gitignoresIn(entries.some(({ name }) => name === '.gitignore'));
    for (const entry of entries) {
      const path = `${folder.replace(/\/$/, '')}/${entry.name}`;
      if (entry.isDirectory()) {
        if (SKIPPED_FOLDERS.includes(entry.name) || gitignores.ignores(`${path}/`)) continue;
        visit(path, (hasOwn) => gitignores.enter(path, hasOwn));
      } else if (!gitignores.ignores(path)) {
        const kind = kindOfEntry(path, entry);
        if (kind) found.push({ file: path, kind });
      }
    }
  };
  visit(root, () => Gitignores.at(root));
  return found;
}

function kindOfEntry(file: string, entry: Dirent): FileKind | undefined {
  try {
    if (!entry.isFile() && !statSync(file).isFile()) return undefined;
    return kindOf({ file, text: '' }) ?? kindOf({ file, text: readStart(file, SHEBANG_BYTES).toString() });
  } catch {
    // A broken link, or a file that can't be opened and whose name says nothing.
    return undefined;
  }
}
