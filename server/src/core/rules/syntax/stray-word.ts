import { lossSentence, problemRule } from './problem-rule';

const CAUSES = {
  empty: 'This empty word is taken for the application.',
  setting: 'This setting has no --conf of its own, so it is taken for the application.',
  name: 'The name is not in quotes, so its second word is taken for the application.',
  other: 'This word belongs to no flag, so it is taken for the application.',
};

export const strayWord = problemRule({
  id: 'stray-word',
  severity: 'error',
  summary: 'A word among the options belongs to no flag, so Spark takes it for the application.',
  kinds: ['stray-word'],
  word: ({ shape, outcome, lost }) => ({
    message: CAUSES[shape] + lossSentence({ ...lost, application: false }),
    outcome,
    fix: shape === 'setting' ? 'Add --conf' : 'Put the name in quotes',
  }),
});
