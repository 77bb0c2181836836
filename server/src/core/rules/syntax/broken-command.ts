import type { Break } from '../../readers/problems';
import { lossSentence } from './problem-rule';

/** The sentence that follows the cause of a break. */
export function breakSentence({ lost, isLastLine }: Break): string {
  const rest = isLastLine ? 'The command gets stray arguments from it.' : 'The lines below are not part of it.';
  return lossSentence(lost).trimStart() || rest;
}
