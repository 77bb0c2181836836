import { adviceRules } from './advice';
import { fitRules } from './fit';
import { ineffectiveRules } from './ineffective';
import { refusalRules } from './refusals';
import type { Rule } from './rule';
import { syntaxRules } from './syntax';
import { UNUSED_SUPPRESSION } from './unused-suppression';

/** Of two errors on the same text, the one whose rule comes first is kept. */
export const JOB_RULES: readonly Rule[] = [
  ...syntaxRules,
  ...refusalRules,
  ...fitRules,
  ...ineffectiveRules,
  ...adviceRules,
];

export const RULES: readonly Omit<Rule, 'check'>[] = [...JOB_RULES, UNUSED_SUPPRESSION];
