import { inTextOrder, type Place } from './place';

/** Puts `text` where the place is. An empty place inserts. */
export interface Edit extends Place {
  readonly text: string;
}

/** The edits must belong to this text and must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    parts.push(text.slice(done, edit.start), edit.text);
    done = edit.end;
  }
  return parts.join('') + text.slice(done);
}

/** The steps of one fix, or nothing if any step cannot be made. */
export function allEdits(...steps: (readonly Edit[] | undefined)[]): Edit[] | undefined {
  return steps.every((step) => step !== undefined) ? steps.flat() : undefined;
}

export function insertion(file: string, at: number, text: string): Edit[] {
  return [{ file, start: at, end: at, text }];
}

/** Whether any edit starts inside another. */
export function collide(edits: readonly Edit[]): boolean {
  return edits.toSorted(inTextOrder).some((edit, index, sorted) => {
    const before = sorted[index - 1];
    return before?.file === edit.file && edit.start < before.end;
  });
}
