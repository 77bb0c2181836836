import type { Expansion } from '../readers/reading';
import { code, joined, strong, type Line } from './markup';
import type { Quoter } from './quoting';

const MOST_VALUES = 3;

/** A variable's value at one place, and where it comes from. */
export function variableLine(expansions: readonly Expansion[], quoter: Quoter): Line | undefined {
  const distinct = [...new Map(expansions.map((each) => [each.value.text, each])).values()];
  const [first] = distinct;
  if (!first) return undefined;
  const name = code(`$${first.name}`);
  if (distinct.length > 1) {
    const values = distinct.slice(0, MOST_VALUES).map(({ value }) => [value.known ? quoter.text(value) : 'unknown']);
    const more = distinct.length > MOST_VALUES ? ', …' : '';
    return [name, ` takes ${distinct.length} values here: `, ...joined(values, ', '), more];
  }

  const { value } = first;
  const written = value.pieces.find(({ kind }) => kind !== 'unknown');
  if (!value.known && !written) {
    return [name, ' is ', strong('unknown'), ': it comes from outside the script, or depends on the path taken.'];
  }
  const unset = value.pieces.find(({ assumesUnset }) => assumesUnset)?.assumesUnset;
  return [
    name,
    written ? ' = ' : ' is ',
    quoter.text(value),
    ...(written ? [', from ', ...quoter.where(value.place)] : []),
    ...(unset ? [', unless ', code(unset), ' is set outside the script'] : []),
    value.known ? '.' : '; part of it is unknown.',
  ];
}
