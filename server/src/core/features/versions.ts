import type { Options } from '../config/options';
import type { Launch } from '../readers/reading';
import { NEWEST, OLDEST, RELEASES, releasesOf, TESTED_VERSIONS, type Release } from '../spark/versions';
import type { CheckedJob } from './analysis';

export interface VersionChoice extends Pick<CheckedJob, 'sparkVersion' | 'versionSource' | 'releases'> {
  readonly newest: Release;
}

export function chooseVersion(launch: Launch, options: Options): VersionChoice {
  const evident = launch.evidentVersion;
  return (
    choice(options.sparkVersion, 'set') ??
    choice(evident, 'evident') ??
    // A Spark from before the oldest that is covered is more like that one than like the newest.
    choice(evident !== undefined && parseFloat(evident) < parseFloat(OLDEST) ? OLDEST : undefined, 'evident') ?? {
      sparkVersion: TESTED_VERSIONS[NEWEST],
      versionSource: 'newest',
      releases: RELEASES,
      newest: NEWEST,
    }
  );
}

function choice(version: string | undefined, versionSource: 'set' | 'evident'): VersionChoice | undefined {
  const releases = releasesOf(version ?? '');
  const newest = releases.at(-1);
  if (version === undefined || !newest) return undefined;
  return { sparkVersion: /\.\d/.test(version) ? version : TESTED_VERSIONS[newest], versionSource, releases, newest };
}
