import { problemRule } from './problem-rule';

export const missingFlagValue = problemRule({
  id: 'missing-flag-value',
  severity: 'error',
  summary: 'A flag has no value, or takes the next flag for it.',
  kinds: ['missing-flag-value'],
  word: ({ name, swallowed, outcome }) => ({
    message: swallowed
      ? `${name} has no value, so Spark takes ${swallowed.name} for it and loses that flag.`
      : `${name} has no value, so Spark refuses the command.`,
    outcome,
    explains: swallowed?.place,
  }),
});
