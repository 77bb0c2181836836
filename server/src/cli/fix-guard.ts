import { isUtf8 } from 'node:buffer';
import { sep } from 'node:path';
import { compatibleEdits } from '../core';
import { realPath } from './files/targets';
import type { Project } from './project';
import type { Results } from './results';

/** Decides which files a fix may change, and says why one is left alone. */
export class FixGuard {
  private readonly realRoots: readonly string[];
  private readonly obstacles = new Map<string, string | undefined>();
  private readonly agreements = new Map<string, boolean>();

  constructor(
    private readonly project: Project,
    private readonly found: Results,
    private readonly unsafe: boolean,
  ) {
    this.realRoots = project.roots.filter((root) => !project.disk.isInput(root)).map(realPath);
  }

  /** Whether a fix for the `checked` file may change `file`, which is itself or one that it leads to. */
  allows(checked: string, file: string): boolean {
    if (!this.obstacles.has(file)) this.obstacles.set(file, this.obstacleIn(file));
    const obstacle = this.obstacles.get(file) ?? this.obstacleBetween(checked, file);
    if (obstacle !== undefined) {
      this.project.mention(`${this.project.names.shown(file)} is left as it is: ${obstacle}.`);
    }
    return obstacle === undefined;
  }

  private obstacleIn(file: string): string | undefined {
    const { disk } = this.project;
    const real = realPath(file);
    const isUnder = (root: string): boolean => real === root || real.startsWith(root.endsWith(sep) ? root : root + sep);
    if (!disk.isInput(file) && !this.realRoots.some(isUnder)) return 'it is not among the paths given';
    const content = disk.content(file);
    return content.state === 'read' && isUtf8(content.bytes)
      ? undefined
      : 'it is not valid UTF-8, so a fix could garble it';
  }

  private obstacleBetween(checked: string, file: string): string | undefined {
    // The fixes might be for the wrong Spark, or from a rule that was meant to be off.
    if (this.project.optionsFor(checked).problems.length > 0) return 'its sparkcheck.json has a fault';
    return file === checked || this.scriptsAgreeOn(file)
      ? undefined
      : 'the scripts that share it call for different fixes';
  }

  /** What is dead text to one script may be in force for the next. */
  private scriptsAgreeOn(file: string): boolean {
    const known = this.agreements.get(file);
    if (known !== undefined) return known;
    const wishes = this.found
      .readersOf(file)
      .filter(({ commandCount }) => commandCount > 0)
      .map(({ findings }) =>
        JSON.stringify(compatibleEdits(findings, this.unsafe).filter((edit) => edit.file === file)),
      );
    const agree = new Set(wishes).size <= 1;
    this.agreements.set(file, agree);
    return agree;
  }
}
