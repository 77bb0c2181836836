import { maskSecrets } from '../spark/secrets';

const MAX_CHARS = 300;
const CHARS_BEFORE_WORD = 100;

/** A log line made fit to show, cut around the first of the words. */
export function evidenceOf(line: string, words: readonly string[]): string {
  // Masked whole, since a cut could part a secret from the name that gives it away.
  const text = maskSecrets(line.replace(/[\p{Cc}\p{Cf}]/gu, ' ')).trim();
  if (text.length <= MAX_CHARS) return text;
  const wordAt = words.map((word) => text.indexOf(word)).find((index) => index >= 0) ?? 0;
  const start = Math.max(0, Math.min(wordAt - CHARS_BEFORE_WORD, text.length - MAX_CHARS));
  const end = start + MAX_CHARS;
  const part = text.slice(start, end).replace(/\p{Cs}/gu, '');
  return `${start > 0 ? '…' : ''}${part}${end < text.length ? '…' : ''}`;
}
