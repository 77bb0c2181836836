import type { Config } from '../../config/config';
import type { Launch, Setting } from '../../readers/reading';
import type { FixOffer } from '../rule';
import { namesOf, shortKey, shownName } from './setting-words';

export function removal(setting: Setting, safe: boolean): FixOffer {
  return { title: `Remove ${shownName(setting)}`, safe, edits: setting.remove() };
}

/** The settings and those that they override, which would otherwise take their place. */
export function withRepeats(launch: Launch, settings: readonly Setting[]): Setting[] {
  const keys = new Set(settings.filter(({ form }) => form !== 'flag').map(({ key }) => key));
  return [...new Set([...settings, ...launch.settings.filter(({ key }) => keys.has(key))])];
}

export function removalOfAll(launch: Launch, settings: readonly Setting[]): FixOffer {
  return { title: `Remove ${namesOf(settings)}`, safe: false, edits: launch.removeAll(withRepeats(launch, settings)) };
}

/** Withheld where the key is already set in the same place, which would only trade one fault for another. */
export function renaming(config: Config, setting: Setting, key: string): FixOffer {
  const isTaken = config.contenders(key).some((other) => config.isOwn(other) === config.isOwn(setting));
  return { title: `Change to ${shortKey(key)}`, safe: false, edits: isTaken ? undefined : setting.rename(key) };
}
