import type { Edit } from '../text/edits';
import type { Traced } from '../text/traced';

/** Takes out all of these, however many, or nothing if one can't be edited. */
export function removalOfParts(parts: readonly Traced[]): Edit[] | undefined {
  const edits = parts.flatMap((part) => part.replace('') ?? [undefined]);
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}
