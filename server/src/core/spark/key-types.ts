import { keyFacts, newNameOf, releasesWith, type KeyFacts, type KeyType } from './catalogue';
import type { Release } from './versions';

/** Common keys that Spark parses without ever declaring them. */
const UNDECLARED_TYPES: readonly (readonly [key: string, type: KeyType])[] = [
  ['spark.logConf', { kind: 'boolean' }],
  ['spark.port.maxRetries', { kind: 'int' }],
  ['spark.shuffle.io.maxRetries', { kind: 'int' }],
  ['spark.shuffle.io.retryWait', { kind: 'time', unit: 's' }],
];

/**
 * The type and default of a key that the release reads, under its current or an old name.
 * Older releases read many keys without declaring them; those borrow the first declaration, less its range checks.
 */
export function readingOf(key: string, release: Release): KeyFacts | undefined {
  const declared = keyFacts(key, release);
  if (declared) return declared;
  const renamed = newNameOf(key, release);
  if (renamed) return renamed.valueTranslated ? undefined : readingOf(renamed.key, release);
  const type = UNDECLARED_TYPES.find(([name]) => name === key)?.[1];
  if (type) return { key, type };
  const releases = releasesWith(key);
  if (!releases.includes(release)) return undefined;
  for (const later of releases.slice(releases.indexOf(release))) {
    const facts = keyFacts(key, later);
    if (facts) return { key, type: facts.type, default: facts.default, fallsBackTo: facts.fallsBackTo };
  }
  return undefined;
}
