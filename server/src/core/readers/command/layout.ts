// How words stand in the text of a script: takes them out and puts others beside them, keeping the author's layout.
import type { Edit } from '../../text/edits';
import { cover, samePlace, type Place } from '../../text/place';
import type { Slot, Word } from '../shell/script';

/** Words that stand side by side in one command, array or string. */
export interface Span {
  readonly place: Place;
  readonly first: Slot;
  readonly last: Slot;
}

const GAP = /^(?:[ \t]|\\{0,2}\r?\n)*$/;
const CONTINUATION = /([ \t]*)(\\{1,2})(\r?\n)([ \t]*)/y;
const ARRAY_LINE_END = /[ \t]*(#.*)?(\r?\n)([ \t]*)/y;

export class Layout {
  private indexes?: ReadonlyMap<Word, number>;

  constructor(
    private readonly texts: ReadonlyMap<string, string>,
    private readonly words: readonly Word[],
  ) {}

  textOf(file: string): string {
    return this.texts.get(file) ?? '';
  }

  typed({ file, start, end }: Place): string {
    return this.textOf(file).slice(start, end);
  }

  /** Where the words stand together, if anywhere: in the array or string that holds them, or else in the command. */
  span(first: Word, last: Word = first): Span | undefined {
    for (const from of this.slotsOf(first)) {
      const to = first === last ? from : this.slotsOf(last).find((slot) => this.areNeighbours(from, slot));
      if (to) return { place: cover(from.place, to.place), first: from, last: to };
    }
    return undefined;
  }

  /** The text between two words, if they stand side by side. */
  gap(first: Word, second: Word): Place | undefined {
    const span = this.span(first, second);
    return span && { file: span.place.file, start: span.first.place.end, end: span.last.place.start };
  }

  /** Whether an expansion that gave no word follows this one, as `$APP` does when it is taken to be empty. */
  vanishesAfter(word: Word): boolean {
    const next = this.beside(word, 1);
    return [word.slot, word.commandSlot].some((slot) => {
      if (!slot) return false;
      const { file, end } = slot.place;
      const expansion = matchAt(/(?:[ \t]|\\\r?\n)+(?="?[$`])/y, this.textOf(file), end);
      const start = end + (expansion?.[0].length ?? 0);
      const uses = [next?.slot?.place, next?.commandSlot.place, ...hopsOf(next)];
      return expansion !== null && !uses.some((place) => place?.file === file && Math.abs(place.start - start) <= 1);
    });
  }

  remove({ place, last }: Span): Edit[] {
    const text = this.textOf(place.file);
    const start = place.start - blanksBefore(text, place.start);
    const continued = matchAt(CONTINUATION, text, place.end);
    const ended = last.within === 'command' ? null : matchAt(ARRAY_LINE_END, text, place.end);
    const lineEnd = continued ?? (ended?.[1] ? null : ended);
    const cut = (from: number, to: number): Edit[] => [{ file: place.file, start: from, end: to, text: '' }];
    const after = place.end + blanksAfter(text, place.end);
    const startsLine = start === 0 || text[start - 1] === '\n';
    const above = startsLine ? continuationBefore(text, start) : 0;

    if (startsLine && continued) return cut(start, place.end + continued[0].length - (continued[4] ?? '').length);
    if (above > 0 && (after === place.end || /[\r\n#]/.test(text.charAt(after)))) return cut(start - above, place.end);
    if (startsLine && lineEnd) return cut(start, place.end + lineEnd[0].length - (lineEnd[3] ?? '').length);
    const takesGapAfter = !lineEnd && after > place.end && !/[\r\n]/.test(text.charAt(after));
    return this.keepingColumn(takesGapAfter ? cut(place.start, after) : cut(start, place.end));
  }

  /** Each text gets a line of its own where the span ends a line of several; otherwise they share its line. */
  insertAfter({ place, last }: Span, added: readonly string[]): Edit[] {
    const text = this.textOf(place.file);
    const put = (at: number, inserted: string): Edit[] => [{ file: place.file, start: at, end: at, text: inserted }];
    const lineStart = startOfLine(text, place.start);
    const ownIndent = text.slice(lineStart, lineStart + blanksAfter(text, lineStart));
    const leadsWithOption = /^["']?[-$]/.test(text.slice(lineStart + ownIndent.length, place.end));
    const isInner = leadsWithOption && (last.within === 'array' || continuationBefore(text, lineStart) > 0);

    const [continued = '', pad = '', backslash = '', terminator = '', nextIndent = ''] =
      matchAt(CONTINUATION, text, place.end) ?? [];
    const indent = isInner ? ownIndent : nextIndent;
    if (continued && pad + indent !== '') {
      const column = alignedColumn(text, place.end + pad.length) ?? 0;
      const lines = added.map((option) => `${indent}${option} `.padEnd(column) + backslash + terminator);
      return put(place.end + continued.length - nextIndent.length, lines.join(''));
    }
    const element = last.within === 'array' ? matchAt(ARRAY_LINE_END, text, place.end) : null;
    if (element) {
      const [whole, , end = '', below = ''] = element;
      const lines = added.map((option) => (isInner ? ownIndent : below) + option + end);
      return put(place.end + whole.length - below.length, lines.join(''));
    }
    const after = place.end + blanksAfter(text, place.end);
    const endsLine = after === text.length || /[\r\n]/.test(text.charAt(after));
    if (endsLine && isInner && last.within === 'command') {
      const joint = ` \\${text[lineStart - 2] === '\r' ? '\r\n' : '\n'}${ownIndent}`;
      return put(place.end, joint + added.join(joint));
    }
    return endsLine || after === place.end ? put(place.end, ` ${added.join(' ')}`) : put(after, `${added.join(' ')} `);
  }

  endsLine({ place, last }: Span): boolean {
    return (
      matchAt(last.within === 'array' ? ARRAY_LINE_END : CONTINUATION, this.textOf(place.file), place.end) !== null
    );
  }

  /** Adds the change of padding that keeps a line's backslash under its neighbours' after edits within that line. */
  keepingColumn(edits: Edit[]): Edit[] {
    const last = edits.at(-1);
    if (!last || edits.some(({ file }) => file !== last.file)) return edits;
    const text = this.textOf(last.file);
    const backslash = backslashOfLine(text, last.end);
    const lineStart = startOfLine(text, last.end);
    if (backslash === undefined || edits.some(({ start }) => start < lineStart)) return edits;
    const pad = Math.min(blanksBefore(text, backslash), backslash - last.end);
    const growth = edits.reduce((sum, edit) => sum + edit.text.length - (edit.end - edit.start), 0);
    if (pad === 0 || growth === 0 || alignedColumn(text, backslash) === undefined) return edits;
    const start = backslash - Math.max(Math.min(growth, pad - 1), 0);
    return [...edits, { file: last.file, start, end: backslash, text: ' '.repeat(Math.max(-growth, 0)) }];
  }

  /** Whether the word of the command that gave these words gave no others. */
  givesOnly(run: readonly Word[]): boolean {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last) return false;
    const outside = [this.beside(first, -1), this.beside(last, 1)];
    return !outside.some((other) => other && samePlace(other.commandSlot.place, first.commandSlot.place));
  }

  private beside(word: Word, step: number): Word | undefined {
    this.indexes ??= new Map(this.words.map((each, index) => [each, index]));
    return this.words[(this.indexes.get(word) ?? NaN) + step];
  }

  private slotsOf(word: Word): Slot[] {
    return [...(word.slot ? [word.slot] : []), ...(this.givesOnly([word]) ? [word.commandSlot] : [])];
  }

  private areNeighbours({ place: a }: Slot, { place: b }: Slot): boolean {
    return a.file === b.file && a.end < b.start && GAP.test(this.typed({ ...a, start: a.end, end: b.start }));
  }
}

function hopsOf(word: Word | undefined): Place[] {
  const places: Place[] = [];
  const first = word?.text.pieces[0];
  for (let hop = first?.via; hop; hop = hop.next) places.push(hop.place);
  return first ? [...places, first.place] : places;
}

function matchAt(sticky: RegExp, text: string, offset: number): RegExpExecArray | null {
  sticky.lastIndex = offset;
  return sticky.exec(text);
}

export function startOfLine(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function blanksBefore(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return offset - start;
}

function blanksAfter(text: string, offset: number): number {
  return matchAt(/[ \t]*/y, text, offset)?.[0].length ?? 0;
}

/** The length of the padding, backslash and terminator that lead into the line starting here; 0 if there are none. */
export function continuationBefore(text: string, lineStart: number): number {
  const backslash = lineStart > 0 ? backslashOfLine(text, lineStart - 1) : undefined;
  return backslash === undefined ? 0 : lineStart - backslash + blanksBefore(text, backslash);
}

function backslashOfLine(text: string, offset: number): number | undefined {
  const newline = text.indexOf('\n', offset);
  const last = newline - (text[newline - 1] === '\r' ? 2 : 1);
  if (newline < 0 || text[last] !== '\\') return undefined;
  return text[last - 1] === '\\' ? last - 1 : last;
}

/** The column of a backslash, if it shares it with the line above or below and padding put it there. */
export function alignedColumn(text: string, backslash: number): number | undefined {
  const lineStart = startOfLine(text, backslash);
  const column = backslash - lineStart;
  const isAligned = [lineStart - 1, text.indexOf('\n', backslash) + 1].some((offset) => {
    const other = offset > 0 ? backslashOfLine(text, offset) : undefined;
    if (other === undefined || other - startOfLine(text, other) !== column) return false;
    return Math.max(blanksBefore(text, other), blanksBefore(text, backslash)) > 1;
  });
  return isAligned ? column : undefined;
}
