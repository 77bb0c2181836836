import { fixAll, MAX_FILE_LENGTH, printable } from '../core';
import { reasonOf } from './files/read';
import { replaceFile } from './files/replace';
import type { Target } from './files/targets';
import { FixGuard } from './fix-guard';
import { unifiedPatch } from './formats/patch';
import { patchSummary } from './formats/summary';
import type { Project } from './project';
import { Results } from './results';
import { print, printAside } from './terminal';

/** Drafts fixes in memory, where each job sees what the others changed, then saves or prints them. */
export class Fixer {
  private readonly guard: FixGuard;
  /** Fixes applied, by the files that they changed. */
  private readonly batches: { files: string[]; applied: number }[] = [];

  constructor(
    private readonly project: Project,
    private readonly targets: readonly Target[],
    private readonly found: Results,
    private readonly unsafe: boolean,
  ) {
    this.guard = new FixGuard(project, found, unsafe);
  }

  draft(): void {
    // A fix in a shared file can open the way for one in a job that has had its turn. Two jobs may also disagree.
    const maxRounds = 5;
    let targets: readonly Target[] = this.found.faulty;
    for (let round = 0; round < maxRounds && targets.length > 0; round++) {
      const changed = scriptsFirst(targets).flatMap((target) => this.draftFor(target));
      targets = changed.some((file) => this.found.readersOf(file).length > 1) ? this.targets : [];
    }
  }

  /** Gives the number of fixes that were saved. Standard input goes to standard output, changed or not. */
  save(): number {
    const { disk } = this.project;
    for (const [file, text] of disk.drafts) {
      if (!disk.isInput(file) && !this.saved(file, text)) disk.drafts.delete(file);
    }
    for (const { file } of this.targets) {
      const content = disk.content(file);
      if (!disk.isInput(file) || !('bytes' in content) || content.bytes.length > MAX_FILE_LENGTH) continue;
      print(disk.drafts.get(file) ?? content.bytes);
    }
    return this.applied();
  }

  printPatch(): void {
    const { found } = this;
    const { disk, names } = this.project;
    const fixed = disk.drafts.size > 0 ? new Results(this.project, this.targets) : found;
    for (const file of [...disk.drafts.keys()].sort()) {
      const patch = unifiedPatch(
        names.fromWorkingFolder(file) ?? names.shown(file),
        found.masked(file),
        fixed.masked(file),
      );
      if (patch === undefined) this.project.trouble(`${names.shown(file)} has too many fixes to show as a patch.`);
      else print(process.stdout.isTTY ? patch.split(/\r?\n/).map(printable).join('\n') : patch);
    }
    printAside(patchSummary(this.applied(), disk.drafts.size, fixed));
  }

  private applied(): number {
    const { drafts } = this.project.disk;
    return this.batches.reduce(
      (sum, { files, applied }) => sum + (files.some((file) => drafts.has(file)) ? applied : 0),
      0,
    );
  }

  private draftFor({ file, kind }: Target): string[] {
    const { disk } = this.project;
    const text = disk.read(file);
    if (text === undefined) return [];
    const { options } = this.project.optionsFor(file);
    const mayChange = (path: string): boolean => this.guard.allows(file, path);
    const { texts, applied } = fixAll({ file, text }, options, disk, { unsafe: this.unsafe, kind, mayChange });
    for (const [path, fixed] of texts) disk.drafts.set(path, fixed);
    this.batches.push({ files: [...texts.keys()], applied });
    return [...texts.keys()];
  }

  private saved(file: string, text: string): boolean {
    const content = this.project.disk.content(file);
    try {
      if (content.state === 'read') replaceFile(file, content.bytes, text);
      return true;
    } catch (error) {
      this.project.trouble(`${this.project.names.shown(file)} can't be fixed: ${reasonOf(error)}.`);
      return false;
    }
  }
}

/** A key renamed in the defaults first would beat a job's own value under the old name, which would then look unused. */
function scriptsFirst(targets: readonly Target[]): Target[] {
  return targets.toSorted((a, b) => Number(a.kind === 'defaults') - Number(b.kind === 'defaults'));
}
