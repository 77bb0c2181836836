import type { Config } from '../../config/config';
import type { Setting } from '../../readers/reading';
import type { Edit } from '../../text/edits';
import { overlaps } from '../../text/place';
import type { FixOffer } from '../rule';
import { namesOf, shortKey } from './setting-words';

export function removal(settings: readonly Setting[], safe: boolean): FixOffer {
  return { title: `Remove ${namesOf(settings)}`, safe, edits: together(settings.map((setting) => setting.remove())) };
}

/** Withheld where the key is already set in the same place, which would only trade one fault for another. */
export function renaming(config: Config, setting: Setting, key: string): FixOffer {
  const isTaken = config.contenders(key).some((other) => config.isOwn(other) === config.isOwn(setting));
  return { title: `Change to ${shortKey(key)}`, safe: false, edits: isTaken ? undefined : setting.rename(key) };
}

/** Edits that were each made on their own, as one fix. Neighbours may both delete the blank between them. */
export function together(steps: readonly (readonly Edit[] | undefined)[]): Edit[] | undefined {
  const edits = steps.every((step) => step !== undefined) ? steps.flat() : undefined;
  if (!edits) return undefined;
  const joined: Edit[] = [];
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (!last || !overlaps(last, edit)) joined.push(edit);
    else if (last.text || edit.text) return undefined;
    else joined[joined.length - 1] = { ...last, end: Math.max(last.end, edit.end) };
  }
  return joined;
}
