import type { Edit } from '../../text/edits';
import { samePlace } from '../../text/place';
import type { Word } from '../shell/script';
import type { Layout } from './layout';

/** Makes one word of several by putting double quotes around them, where that is all it takes. */
export function quotedTogether(words: readonly Word[], layout: Layout): Edit[] | undefined {
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return undefined;
  const isOneExpansion = samePlace(first.commandSlot.place, last.commandSlot.place);
  const [from, to] = isOneExpansion ? [first.commandSlot, last.commandSlot] : [first.slot, last.slot];
  if (!from || !to || from.within === 'string' || to.within === 'string' || from.place.file !== to.place.file)
    return undefined;
  const place = { ...from.place, end: to.place.end };
  const typed = layout.typed(place);
  if (
    isOneExpansion
      ? !layout.givesOnly(words)
      : typed.split(/\s+/).filter((part) => part !== '\\').length !== words.length
  ) {
    return undefined;
  }
  if (/["'`!]|\\(?!\r?\n)|\[[@*]\]/.test(typed)) return undefined;
  return [place.start, place.end].map((at) => ({ file: place.file, start: at, end: at, text: '"' }));
}
