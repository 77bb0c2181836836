import { misreadingOf } from '../../spark/bare-numbers';
import { newNameOf } from '../../spark/catalogue';
import type { Rule } from '../rule';
import { shownName } from './setting-words';
import { currentKey, writtenKeys } from './written-settings';

export const unintendedUnit: Rule = {
  id: 'unintended-unit',
  severity: 'warning',
  summary: 'A bare number is read in a unit that cannot be the one meant.',
  sameOnEveryRelease: true,
  *check(job) {
    const { config } = job;
    for (const setting of writtenKeys(job)) {
      const { value } = setting;
      const key = currentKey(config, setting);
      const misreading = value.known ? misreadingOf(key, value.text, config.release) : undefined;
      if (!misreading || newNameOf(setting.key, config.release)?.valueTranslated) continue;
      if (!setting.conditional && config.winner(key) !== setting) continue;
      yield {
        place: value.place,
        message: `Without a unit, ${shownName(setting)} is ${misreading.read}. The likely meaning is ${misreading.meant}.`,
        fixes: [{ title: `Change to ${misreading.meant}`, safe: false, edits: value.replace(misreading.meant) }],
      };
    }
  },
};
