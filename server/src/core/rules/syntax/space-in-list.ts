import { lossSentence, problemRule } from './problem-rule';

export const spaceInList = problemRule({
  id: 'space-in-list',
  severity: 'error',
  summary: 'A space beside a comma splits a list, and its next item is taken for the application.',
  kinds: ['space-in-list'],
  word({ name, outcome, lost }) {
    const effect = lost.application ? 'is taken for the application' : 'becomes an argument of its own';
    return {
      message: `This space ends the list of ${name}, so the next item ${effect}.${lossSentence({ ...lost, application: false })}`,
      outcome,
      fix: 'Remove the spaces from the list',
    };
  },
});
