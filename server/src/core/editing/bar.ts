import { barCells, type Segment, type SegmentId } from '../sizing';
import { decimal } from '../sizing/figures';
import { joined, type Line, type Span } from './markup';

/** Narrow enough for the smallest hover that VS Code draws. */
const CELLS = 44;

const COLOURS: Readonly<Record<SegmentId, string>> = {
  heap: 'charts-blue',
  reserved: 'editorCodeLens-foreground',
  user: 'charts-purple',
  unified: 'charts-blue',
  storage: 'charts-green',
  execution: 'charts-blue',
  overhead: 'charts-yellow',
  offHeap: 'terminal-ansiCyan',
  python: 'charts-red',
};

export function barLine(segments: readonly Segment[]): Line {
  const cells = barCells(segments, CELLS);
  return segments.map((segment, index) => blocks(segment, cells[index] ?? 0));
}

export function legendLine(segments: readonly Segment[]): Line {
  const keys = segments.map((segment): Line => [blocks(segment, 1), ` ${segment.label} ${decimal(segment.mib)}`]);
  return [...joined(keys), ' MiB'];
}

function blocks({ id, letter }: Segment, cells: number): Span {
  return { cells, colour: COLOURS[id], glyph: letter };
}
