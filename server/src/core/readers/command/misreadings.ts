// Options whose words the shell has split or kept in a way that the author did not mean.
import type { Problem } from '../problems';
import { confWithoutEquals, spacedEquals } from './equals';
import { spacedList } from './lists';
import { isConf, optionAt, type Option } from './options';
import type { Command, Fault } from './parse';
import { literalQuotes, unquotedJavaOptions } from './quoting';

export function faultOfOption(option: Option, command: Command): Fault | undefined {
  return (
    missingValue(option, command) ??
    literalQuotes(option, command) ??
    spacedEquals(option, command) ??
    confWithoutEquals(option, command) ??
    unquotedJavaOptions(option, command) ??
    spacedList(option, command)
  );
}

function missingValue(option: Option, { words, layout }: Command): Fault | undefined {
  const { flag, name, value, first, last, next } = option;
  const swallowed = first === last ? undefined : optionAt(words, next - 1);
  if (flag.isSwitch || (value && !swallowed)) return undefined;
  if (layout.vanishesAfter(first)) return { resume: swallowed ? next - 1 : next };
  // A swallowed flag's own value is left over, and is taken for the application.
  const outcome = swallowed && swallowed.first === swallowed.last && !isConf(option) ? 'runs' : 'refused';
  const problem: Problem = {
    kind: 'missing-flag-value',
    place: name.place,
    name: flag.name,
    outcome: isConf(option) && last.text.text.includes('=') ? 'runs' : outcome,
    swallowed: swallowed && { name: swallowed.flag.name, place: last.text.place },
  };
  return { problem, resume: swallowed?.next ?? next, keepsOption: problem.outcome === 'runs' && !isConf(option) };
}
