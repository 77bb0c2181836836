import type { Rule } from '../rule';

export const ineffectiveRules: readonly Rule[] = [];
