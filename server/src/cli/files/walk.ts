import { readdirSync, type Dirent } from 'node:fs';
import { Gitignores } from './gitignore';
import { foundTarget, type Target } from './targets';

const SKIPPED_FOLDERS = ['.git', 'node_modules'];

/** The scripts and defaults files under a folder, by name. As in git, links to folders are not followed. */
export function findFiles(root: string, onUnreadable: (folder: string, error: unknown) => void): Target[] {
  const found: Target[] = [];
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
        const target = foundTarget(path);
        if (target) found.push(target);
      }
    }
  };
  visit(root, () => Gitignores.at(root));
  return found;
}
