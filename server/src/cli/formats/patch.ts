import { FILE_HEADERS_ONLY, formatPatch, structuredPatch, type StructuredPatchHunk as Hunk } from 'diff';
import type { MaskedFile } from '../masked-file';

const CONTEXT_LINES = 3;
/** Lines added or removed. Comparing takes time in proportion to the square of this. */
const MAX_CHANGED_LINES = 4000;

interface Row {
  /** With its sign, and the note that no newline follows, if there is one. */
  readonly lines: string[];
  readonly sign: string;
  readonly oldLine: number;
  readonly newLine: number;
}

/**
 * A patch for `git apply` or `patch -p1`; nothing if too many lines differ. Context stops short of a line that holds a
 * secret, so the patch applies unless such a line itself changes.
 */
export function unifiedPatch(name: string, before: MaskedFile, after: MaskedFile): string | undefined {
  const [oldName, newName] = ['a', 'b'].map((side) => `${side}/${name.replace(/^\//, '')}`) as [string, string];
  const limits = { context: CONTEXT_LINES, maxEditLength: MAX_CHANGED_LINES };
  // A header comes after a tab, which tells `patch` where a name with spaces ends.
  const [oldHeader, newHeader] = name.includes(' ') ? ['(checked)', '(fixed)'] : [];
  const patch = structuredPatch(oldName, newName, before.original, after.original, oldHeader, newHeader, limits);
  if (!patch) return undefined;
  const [oldLines, newLines] = [before.text.split('\n'), after.text.split('\n')];
  const hunks = patch.hunks.flatMap((hunk) => withoutSecrets(hunk, oldLines, newLines));
  return formatPatch({ ...patch, hunks }, FILE_HEADERS_ONLY);
}

function withoutSecrets(hunk: Hunk, maskedOld: readonly string[], maskedNew: readonly string[]): Hunk[] {
  const stretches: Row[][] = [[]];
  let [oldLine, newLine] = [hunk.oldStart, hunk.newStart];
  for (const line of hunk.lines) {
    const [sign, stretch = []] = [line.charAt(0), stretches.at(-1)];
    if (sign === '\\') {
      stretch.at(-1)?.lines.push(line);
      continue;
    }
    const [oldText, newText] = [maskedOld[oldLine - 1] ?? '', maskedNew[newLine - 1] ?? ''];
    if (sign === ' ' && (oldText !== line.slice(1) || newText !== oldText)) stretches.push([]);
    else stretch.push({ lines: [sign + (sign === '+' ? newText : oldText)], sign, oldLine, newLine });
    if (sign !== '+') oldLine++;
    if (sign !== '-') newLine++;
  }
  return stretches.map((rows) => (stretches.length > 1 ? evenContext(rows) : rows)).flatMap(asHunk);
}

/** `patch` takes uneven context for an end of the file. `git apply` does so only if no line follows, so one is kept. */
function evenContext(rows: readonly Row[]): Row[] {
  const isChange = ({ sign }: Row): boolean => sign !== ' ';
  const [first, last] = [rows.findIndex(isChange), rows.findLastIndex(isChange)];
  const context = Math.min(first, rows.length - 1 - last);
  return first < 0 ? [] : rows.slice(first - context, last + 1 + Math.max(context, 1));
}

function asHunk(rows: readonly Row[]): Hunk[] {
  return rows.slice(0, 1).map(({ oldLine, newLine }) => ({
    oldStart: oldLine,
    oldLines: rows.filter(({ sign }) => sign !== '+').length,
    newStart: newLine,
    newLines: rows.filter(({ sign }) => sign !== '-').length,
    lines: rows.flatMap(({ lines }) => lines),
  }));
}
