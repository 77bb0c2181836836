import type { Setting } from '../../readers/reading';
import { newNameOf } from '../../spark/catalogue';
import { replacementOf } from '../../spark/key-history';
import type { Job, Report } from '../rule';
import { removal } from './setting-fixes';
import { briefValue, shownName } from './setting-words';
import { writtenKeys } from './written-settings';

export function isOldOverheadKey(key: string): boolean {
  return key === 'spark.yarn.executor.memoryOverhead' || key === 'spark.yarn.driver.memoryOverhead';
}

/** One report for each of the chosen keys that is an old name. Its repeats are another rule's business. */
export function* oldNameReports(job: Job, isChosen: (key: string) => boolean): Iterable<Report> {
  const lastOfKey = new Map(writtenKeys(job).map((setting) => [setting.key, setting]));
  for (const [key, setting] of lastOfKey) {
    const current = isChosen(key) ? replacementOf(key, job.config.release) : undefined;
    if (!current) continue;
    const newer = job.config.contenders(current.key).filter((other) => other.key === current.key);
    const winner = newer.find((other) => !other.conditional);
    yield winner ? beaten(job, setting, winner) : stillWorking(job, setting, current, newer.length === 0);
  }
}

function beaten({ config, releases }: Job, setting: Setting, winner: Setting): Report {
  const value = briefValue(winner);
  const where = config.isOwn(winner) ? '' : ' in the defaults';
  const isOldEverywhere = releases.every((release) => newNameOf(setting.key, release));
  return {
    place: setting.name.place,
    message:
      `This value is ignored: ${setting.key} is an old name, and ${shownName(winner)} is set${where}` +
      `${value ? ` to ${value}` : ''}. The new name wins wherever it is set.`,
    lostTo: winner.name.place,
    fixes: [
      removal(setting, isOldEverywhere),
      {
        title: `Change to ${winner.key}, so that this value wins`,
        safe: false,
        edits: config.isOwn(setting) && !config.isOwn(winner) ? setting.rename(winner.key) : undefined,
      },
    ],
  };
}

function stillWorking(
  { config, launch, releases }: Job,
  setting: Setting,
  current: NonNullable<ReturnType<typeof replacementOf>>,
  isNewNameUnset: boolean,
): Report {
  const safe =
    isNewNameUnset &&
    launch.unseen.length === 0 &&
    config.contenders(current.key)[0] === setting &&
    releases.every((release) => newNameOf(setting.key, release)?.key === current.key);
  const isOldEverywhere = releases.every((release) => replacementOf(setting.key, release));
  const conversion = current.valueTranslated ? ' The new name takes its value with a unit.' : '';
  return {
    place: setting.name.place,
    message:
      `${setting.key} is an old name for ${current.key}. It works only until the new name is set anywhere, ` +
      `the cluster's defaults included.${conversion}`,
    // On the earlier releases that the job may run on, this is the only name that works.
    severity: isOldEverywhere ? undefined : 'info',
    fixes: [
      {
        title: `Rename to ${current.key}`,
        safe,
        edits: current.valueTranslated ? undefined : setting.rename(current.key),
      },
    ],
  };
}
