import type { Setting } from '../../readers/reading';
import { removalOf } from '../../spark/key-history';
import { isRealKey, meantBy } from '../../spark/key-spelling';
import { readingOf } from '../../spark/key-types';
import { parseNumber } from '../../spark/values';
import type { Release } from '../../spark/versions';
import type { Job } from '../rule';
import { writtenLists } from './written-settings';

export interface Repeat {
  readonly loser: Setting;
  readonly winner: Setting;
  readonly winnerIsLater: boolean;
  readonly isSameValue: boolean;
}

/** Keys given more than once within one command or one file. A job that overrides its defaults repeats nothing. */
export function* repeatsOf(job: Job): Iterable<Repeat> {
  const { config } = job;
  for (const { settings } of writtenLists(job)) {
    const certain = settings.filter((setting) => setting.name.known && !setting.conditional && config.applies(setting));
    const order = new Map(certain.map((setting, index) => [setting, index]));
    for (const key of new Set(certain.map((setting) => setting.key))) {
      const [winner, ...losers] = config.contenders(key).filter((other) => other.key === key && order.has(other));
      if (!winner || losers.length === 0 || isUnread(key, config.release)) continue;
      for (const loser of losers) {
        const winnerIsLater = (order.get(winner) ?? 0) > (order.get(loser) ?? 0);
        yield { loser, winner, winnerIsLater, isSameValue: isSameValue(loser, winner, config.release) };
      }
    }
  }
}

function isSameValue(a: Setting, b: Setting, release: Release): boolean {
  if (a.value.text === b.value.text) return true;
  const type = readingOf(a.key, release)?.type;
  const amount = type && parseNumber(a.value.text, type);
  return type !== undefined && amount !== undefined && amount === parseNumber(b.value.text, type);
}

/** No value of such a key is used, which is a finding of its own. */
function isUnread(key: string, release: Release): boolean {
  if (!key.startsWith('spark.')) return !key.startsWith('--');
  return removalOf(key, release) !== undefined || (!isRealKey(key) && meantBy(key) !== undefined);
}
