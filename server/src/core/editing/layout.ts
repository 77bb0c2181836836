// A hover scrolls past a dozen rows, so it says what matters most and leaves the rest to the panel.
import { joined, render, type Line } from './markup';

/** Rank 0 is always shown. The others get the room that is left, the lowest rank first. */
export interface Entry {
  readonly line: Line;
  readonly rank: number;
}

/** Entries that follow each other on one line, which the editor wraps. */
export type Paragraph = readonly Entry[];

const ROW_LENGTH = 100;

export function entry(rank: number, line: Line | string | undefined): Entry[] {
  return line?.length ? [{ rank, line: typeof line === 'string' ? [line] : line }] : [];
}

export function fitted(paragraphs: readonly Paragraph[], rows: number): Line[] {
  const shown = new Set<Entry>();
  const lines = (): Line[] =>
    paragraphs
      .map((paragraph) => lineOf(paragraph.filter((each) => shown.has(each))))
      .filter((line) => line.length > 0);
  for (const candidate of paragraphs.flat().sort((a, b) => a.rank - b.rank)) {
    const before = rowsOf(lines());
    shown.add(candidate);
    if (candidate.rank > 0 && rowsOf(lines()) > Math.max(rows, before)) shown.delete(candidate);
  }
  return lines();
}

function lineOf(entries: Paragraph): Line {
  const areSentences = entries.every(({ line }) => render([line], 'plain').endsWith('.'));
  return joined(
    entries.map(({ line }) => line),
    areSentences ? ' ' : ' · ',
  );
}

function rowsOf(lines: readonly Line[]): number {
  return lines.reduce((rows, line) => rows + Math.ceil(render([line], 'plain').length / ROW_LENGTH), 0);
}
