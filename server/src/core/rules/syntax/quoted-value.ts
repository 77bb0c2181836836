import { problemRule } from './problem-rule';

export const quotedValue = problemRule({
  id: 'quoted-value',
  severity: 'warning',
  summary: 'Quotes around a value in a defaults file are part of the value.',
  kinds: ['quoted-value'],
  word: ({ setting }) => ({
    message: `A defaults file has no quoting, so Spark reads these quotes as part of the value of ${setting.key}.`,
    explains: setting.value.place,
    fix: 'Remove the quotes',
  }),
});
