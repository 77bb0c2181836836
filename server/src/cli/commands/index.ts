import type { Command } from '../command';

interface Entry {
  /** For the overview: lower case, no full stop. */
  readonly summary: string;
  /** Lazy, so that one command never pays for another's imports. */
  load(): Promise<{ command: Command }>;
}

export const COMMANDS: ReadonlyMap<string, Entry> = new Map<string, Entry>([
  ['check', { summary: 'lint scripts and defaults files', load: () => import('./check') }],
  ['explain', { summary: "print each job's memory account", load: () => import('./explain') }],
  ['size', { summary: 'propose executors for a cluster', load: () => import('./size') }],
  ['triage', { summary: 'name the cause of a failure in a log', load: () => import('./triage') }],
  ['rule', { summary: 'list the rules, or explain one', load: () => import('./rule') }],
  ['lsp', { summary: 'run the language server', load: () => import('./lsp') }],
]);
