import { adviceRules } from './advice';
import { fitRules } from './fit';
import { ineffectiveRules } from './ineffective';
import { refusalRules } from './refusals';
import type { Rule } from './rule';
import { syntaxRules } from './syntax';

/** Of two errors on the same text, the one whose rule comes first is kept. */
export const JOB_RULES: readonly Rule[] = [...syntaxRules, ...refusalRules, ...fitRules, ...ineffectiveRules, ...adviceRules];
