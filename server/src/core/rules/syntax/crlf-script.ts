import { problemRule } from './problem-rule';

export const crlfScript = problemRule({
  id: 'crlf-script',
  severity: 'warning',
  summary: 'A script has Windows line ends, which bash does not understand.',
  kinds: ['crlf'],
  word: () => ({
    message:
      'This script has Windows (CRLF) line ends, and bash will break on it: a backslash no longer continues a line, and the last word of each line gains a carriage return.',
    fix: 'Change the line ends to LF',
  }),
});
