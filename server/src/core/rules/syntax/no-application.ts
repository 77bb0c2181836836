import { problemRule } from './problem-rule';

export const noApplication = problemRule({
  id: 'no-application',
  severity: 'error',
  summary: 'spark-submit is given no jar or script to run.',
  kinds: ['no-application'],
  word({ takenBy, hasOpenQuote, lastOption }) {
    const taken =
      takenBy === undefined ? 'No jar or script follows the options' : `The last word is the value of ${takenBy}`;
    const cause = hasOpenQuote ? 'A quote in this option is not closed on its line and swallows the rest' : taken;
    return {
      message: `${cause}, so Spark has no application and refuses the command.`,
      // While a command is being typed, its last option is unfinished too.
      explains: lastOption,
      fix: takenBy && `Remove ${takenBy}`,
    };
  },
});
