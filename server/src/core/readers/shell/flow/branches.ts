// Following several paths from one state, and joining them again.
import { addTo } from '../../../collections/groups';
import type { Place } from '../../../text/place';
import type { Exit, Shell } from '../shell';
import { mergeBindings } from '../values/merge';
import type { Binding, Changes } from '../values/variables';

export interface Arm {
  readonly test: () => boolean | undefined;
  /** The first node of the arm's code, by which it is told whether any path leads there. */
  readonly node: object | undefined;
  readonly follow: () => void;
}

/** Follows the first arm whose test holds, and each before it whose test may. */
export function choose(shell: Shell, arms: readonly Arm[], place: Place): void {
  const outcomes: Changes[] = [];
  const firstRead = shell.reads.length;
  const inputs = new Set<string>();
  let isDecided = false;
  let isInDoubt = false;
  const skipped: Arm[] = [];
  let taken: Arm | undefined;
  for (const arm of arms) {
    const holds: boolean | undefined = isDecided ? false : arm.test();
    for (const name of shell.reads.splice(firstRead)) inputs.add(name);
    isDecided ||= holds === true;
    isInDoubt ||= holds === undefined;
    if (holds === false) skipped.push(arm);
    else if (isInDoubt) followAside(shell, arm.follow, outcomes);
    else taken = arm;
    shell.reads.length = firstRead;
  }
  for (const { node, follow } of skipped) if (node) followUnreached(shell, node, follow, inputs, place);
  taken?.follow();
  if (isInDoubt) join(shell, isDecided ? outcomes : [...outcomes, new Map()], place);
}

/** Follows one of the paths, or none. */
export function perhaps(shell: Shell, paths: readonly (() => void)[], place: Place): void {
  choose(
    shell,
    paths.map((follow) => ({ test: () => undefined, node: undefined, follow })),
    place,
  );
}

/** Looks for jobs in code that no path leads to. The variables that kept it from running are unknown there. */
export function followUnreached(
  shell: Shell,
  node: object,
  follow: () => void,
  inputs: Iterable<string>,
  place: Place,
): void {
  if (place.file !== shell.session.file) return;
  shell.session.observations.unlessReached(node, () => {
    shell.isolated(() => {
      for (const name of inputs) shell.forget(name, place);
      shell.disk.inBranch(follow);
    });
  });
}

/** Adds the path's changes to `outcomes` unless it ends, and undoes them. */
function followAside(shell: Shell, follow: () => void, outcomes: Changes[]): void {
  const mark = shell.variables.mark();
  shell.disk.inBranch(follow);
  if (!shell.ended) outcomes.push(changesSince(shell, mark));
  shell.variables.rollBack(mark);
  shell.ended = false;
}

export function changesSince(shell: Shell, mark: number): Changes {
  shell.session.budget.spend((shell.variables.mark() - mark) >> 2);
  return shell.variables.changesSince(mark);
}

function join(shell: Shell, outcomes: readonly Changes[], place: Place): void {
  const byName = new Map<string, (Binding | undefined)[]>();
  for (const changes of outcomes) {
    for (const [name, binding] of changes) addTo(byName, name, binding);
  }
  for (const [name, bindings] of byName) {
    if (bindings.length < outcomes.length) bindings.push(shell.variables.get(name));
    const [first] = bindings;
    const agree = bindings.every((binding) => binding === first);
    shell.variables.set(name, agree ? first : mergeBindings(name, bindings, place, shell.session.budget));
  }
  shell.ended = outcomes.length === 0;
}

/** Follows code that `keyword` can leave, and joins the paths that left with the one that reached the end. */
export function leavableBy(shell: Shell, keyword: Exit['keyword'], place: Place, follow: () => void): void {
  const exit: Exit = { keyword, mark: shell.variables.mark(), taken: [] };
  shell.exits.push(exit);
  follow();
  shell.exits.pop();
  if (exit.taken.length === 0) return;
  if (!shell.ended) exit.taken.push(changesSince(shell, exit.mark));
  shell.variables.rollBack(exit.mark);
  join(shell, exit.taken, place);
}

export function leave(shell: Shell, keyword: string, levels: number): void {
  const exits = shell.exits.filter((exit) => exit.keyword === keyword);
  const exit = exits.at(-levels) ?? exits[0];
  exit?.taken.push(changesSince(shell, exit.mark));
  shell.ended = exit !== undefined || keyword === 'return';
}
