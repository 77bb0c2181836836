import { inRange, type Release } from './versions';

/*
 * One line of the stored catalogue is a key, then groups of facts, each led by the releases it holds for:
 *
 *   spark.memory.fraction 2.4 literal 3.0- type=double default=0.6
 *
 * Commas part the values of one fact. Space, comma, `=` and `%` are percent-encoded inside a value.
 */

export type FactName =
  | 'type'
  | 'unit'
  | 'default'
  | 'allowed'
  | 'anyCase'
  | 'rejects'
  | 'fallsBackTo'
  | 'internal'
  | 'staticSql'
  | 'since'
  | 'oldName'
  | 'newName'
  | 'renamed'
  | 'valueTranslated'
  | 'deprecated'
  | 'removed'
  | 'onlyAccepted'
  | 'literal';

/** What one release says about one key. A fact that is merely true has no values. */
export type Facts = Map<FactName, readonly string[]>;

export function keyOfLine(line: string): string {
  return line.slice(0, line.indexOf(' '));
}

export function decodeLine(line: string, release: Release): Facts {
  const facts: Facts = new Map();
  let applies = false;
  for (const word of line.split(' ').slice(1)) {
    if (/^\d/.test(word)) applies = word.split(',').some((range) => covers(range, release));
    else if (applies) {
      const [name, values] = word.split('=');
      facts.set(name as FactName, values?.split(',').map(decodeURIComponent) ?? []);
    }
  }
  return facts;
}

/** A range is `3.0`, `3.0-3.5` or, when it reaches the newest release, `3.0-`. */
function covers(range: string, release: Release): boolean {
  const [since, until = since] = range.split('-') as [Release, (Release | '')?];
  return inRange(release, { since, until: until || undefined });
}
