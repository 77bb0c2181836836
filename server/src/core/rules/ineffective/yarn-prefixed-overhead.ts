import type { Rule } from '../rule';
import { isOldOverheadKey, oldNameReports } from './old-names';

export const yarnPrefixedOverhead: Rule = {
  id: 'yarn-prefixed-overhead',
  severity: 'warning',
  summary: 'The memory overhead is set under its old spark.yarn name, which loses to the new name.',
  sameOnEveryRelease: true,
  check: (job) => oldNameReports(job, isOldOverheadKey),
};
