import type { Rule } from '../rule';

export const fitRules: readonly Rule[] = [];
