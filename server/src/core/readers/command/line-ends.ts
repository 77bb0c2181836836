import type { Source } from '../../text/place';
import type { Problem } from '../problems';

/** The script is read as its LF twin, so this is the only trace that its carriage returns leave. */
export function carriageReturns({ file, text }: Source): Problem | undefined {
  const repair = Array.from(text.matchAll(/\r(?=\n)/g), ({ index }) => ({
    file,
    start: index,
    end: index + 1,
    text: '',
  }));
  const [first] = repair;
  return first && { kind: 'crlf', place: { file, start: first.start, end: first.end }, repair };
}
