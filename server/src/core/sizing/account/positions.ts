import type { Analysis } from '../../features/analysis';
import { Lines, type Position } from '../../text/lines';
import { baseName } from '../../text/paths';
import type { Place } from '../../text/place';

// A file of many jobs is indexed once, not once for each.
const indexes = new WeakMap<Analysis, Map<string, Lines>>();

export function positionOf(analysis: Analysis, { file, start }: Place): Position {
  const files = indexes.get(analysis) ?? new Map<string, Lines>();
  const lines = files.get(file) ?? new Lines(analysis.texts.get(file) ?? '');
  indexes.set(analysis, files.set(file, lines));
  return lines.position(start);
}

/** `line 4`, or `spark-defaults.conf:4` for a place in another file. */
export function placeText(analysis: Analysis, place: Place): string {
  const { line } = positionOf(analysis, place);
  return place.file === analysis.source.file ? `line ${line}` : `${baseName(place.file)}:${line}`;
}
