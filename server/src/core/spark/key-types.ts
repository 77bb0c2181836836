import { keyFacts, newNameOf, releasesWith, type KeyFacts } from './catalogue';
import type { Release } from './versions';

/**
 * The type and default of a key that the release reads, under its current or an old name.
 * Older releases read many keys without declaring them; those borrow the first declaration, less its range checks.
 */
export function readingOf(key: string, release: Release): KeyFacts | undefined {
  const declared = keyFacts(key, release);
  if (declared) return declared;
  const renamed = newNameOf(key, release);
  if (renamed) return renamed.valueTranslated ? undefined : readingOf(renamed.key, release);
  const releases = releasesWith(key);
  if (!releases.includes(release)) return undefined;
  for (const later of releases.slice(releases.indexOf(release))) {
    const facts = keyFacts(key, later);
    if (facts) return { key, type: facts.type, default: facts.default, fallsBackTo: facts.fallsBackTo };
  }
  return undefined;
}
