import type { Rule } from './rule';

/** It judges comments against the other rules' findings, so suppression raises it rather than a `check`. */
export const UNUSED_SUPPRESSION: Omit<Rule, 'check'> = {
  id: 'unused-suppression',
  severity: 'info',
  summary: 'A suppression comment suppresses nothing.',
};
