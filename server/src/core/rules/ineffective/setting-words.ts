import type { Setting } from '../../readers/reading';
import { mayNameSecret } from '../../spark/secret-names';
import { nameOf, quoted } from '../wording';

const MOST_NAMED = 3;

export function shownName(setting: Setting): string {
  return shortKey(nameOf(setting));
}

/** Anything odder or longer than a key is treated as users' text. */
export function shortKey(key: string): string {
  return /^[\w.-]{1,100}$/.test(key) ? key : quoted(key);
}

/** "a", "a and b", "a, b, c and 4 more settings". */
export function namesOf(settings: readonly Setting[]): string {
  const names = [...new Set(settings.map(shownName))];
  const shown = names.length > MOST_NAMED + 1 ? names.slice(0, MOST_NAMED) : names.slice(0, -1);
  const last = shown.length + 1 < names.length ? `${names.length - shown.length} more settings` : (names.at(-1) ?? '');
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : last;
}

export function haveNoEffect(settings: readonly Setting[]): string {
  return `${namesOf(settings)} ${new Set(settings.map(shownName)).size > 1 ? 'have' : 'has'} no effect`;
}

/** Nothing for a secret, or for a value too long to tell from another at a glance. */
export function briefValue({ key, value }: Setting): string | undefined {
  return mayNameSecret(key) || value.text.length > 30 ? undefined : quoted(value.text);
}
