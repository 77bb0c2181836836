import type { Rule } from '../rule';

export const adviceRules: readonly Rule[] = [];
