import type { Analysis, CheckedJob, Finding } from '../../features/analysis';
import { contains } from '../../text/place';

const MOST_SHOWN = 3;

/** The first few errors that stand in the job's command, or on a setting that it inherits. */
export function errorsOf(analysis: Analysis, { launch, config }: CheckedJob): Finding[] {
  const errors = analysis.findings.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return [];
  const places = [launch.extent, ...config.settings.flatMap(({ name, value }) => [name.place, value.place])];
  const found: Finding[] = [];
  for (const error of errors) {
    if (places.some((place) => contains(place, error.place))) found.push(error);
    if (found.length === MOST_SHOWN) break;
  }
  return found;
}
