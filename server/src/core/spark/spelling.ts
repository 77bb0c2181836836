import { distance } from 'fastest-levenshtein';

/** The candidate that a mistyped word most likely means, if any is near enough. Of equals, the first wins. */
export function closest(
  word: string,
  candidates: Iterable<string>,
  maxEdits: number = Math.min(Math.ceil(word.length / 3), 3),
): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let limit = maxEdits;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > limit) continue;
    const edits = distance(typed, candidate.toLowerCase());
    if (edits <= limit) [best, limit] = [candidate, edits - 1];
  }
  return best;
}
