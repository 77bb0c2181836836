// Commands joined by `&&` and `||`.
import type { Place } from '../../../text/place';
import type { Bash } from '../code/parser';
import type { Outcome, Shell } from '../shell';
import { choose } from './branches';
import { not } from './conditions';

/** After this many, each further command is a branch of its own, so that a long list does not nest deeply. */
const MAX_SHARED = 20;

/** Output is known only where all that came before printed nothing, as in `cd … && pwd`. */
export function after(earlier: Outcome, later: Outcome): Outcome {
  return earlier.output?.length === 0 ? later : { succeeded: later.succeeded };
}

export function followAndOr(
  shell: Shell,
  { commands, operators }: Bash.AndOr,
  place: Place,
  follow: (command: Bash.PipelineNode) => Outcome,
): Outcome {
  let outcome: Outcome = { output: [] };
  const run = (index: number): void => {
    const command = commands[index];
    if (!command) return;
    shell.session.observations.reach(command);
    outcome = after(outcome, follow(command));
  };
  const isDue = (index: number): boolean | undefined =>
    operators[index - 1] === '&&' ? outcome.succeeded : not(outcome.succeeded);

  // Commands joined by the same operator share a branch, so that each sees what the one before it set.
  const runIfDue = (index: number, last: number): void => {
    let before = outcome;
    let verdict: boolean | undefined;
    const test = (): boolean | undefined => {
      if (index === 1) run(0);
      before = outcome;
      return (verdict = isDue(index));
    };
    const rest = (): void => {
      run(index);
      if (index < last && !shell.ended) runIfDue(index + 1, last);
    };
    choose(shell, [{ test, node: commands[index], follow: rest }], place);
    if (verdict === false) outcome = before;
    else if (verdict === undefined) outcome = isDue(index) === false ? { succeeded: outcome.succeeded } : {};
  };

  if (commands.length === 1) run(0);
  for (let first = 1, last = 1; first < commands.length && !shell.ended; first = ++last) {
    while (last - first < MAX_SHARED && operators[last] === operators[first - 1]) last++;
    runIfDue(first, last);
  }
  return outcome;
}
