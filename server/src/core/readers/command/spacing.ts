// Blanks and backslashes around a place in a script.

/** How far from a place the end of its line is looked for. Nobody aligns backslashes further out. */
export const LONGEST_PADDING = 1000;

export function matchAt(sticky: RegExp, text: string, offset: number): RegExpExecArray | null {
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

export function blanksAfter(text: string, offset: number): number {
  return matchAt(/[ \t]*/y, text, offset)?.[0].length ?? 0;
}

/** The length of the padding, backslash and terminator that lead into the line starting here; 0 if there are none. */
export function continuationBefore(text: string, lineStart: number): number {
  const backslash = lineStart > 0 ? backslashOfLine(text, lineStart - 1) : undefined;
  return backslash === undefined ? 0 : lineStart - backslash + blanksBefore(text, backslash);
}

export function backslashOfLine(text: string, offset: number): number | undefined {
  const newline = text.slice(0, offset + LONGEST_PADDING).indexOf('\n', offset);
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
