import { eastAsianWidth } from 'get-east-asian-width';
import { printable } from '../../core';

/** In UTF-16 units. A longer line is clipped around the fault. */
const MAX_SHOWN = 110;
const SHOWN_BEFORE_FAULT = 40;
const TAB = '    ';
const CLIPPED = '…';

export interface Excerpt {
  readonly text: string;
  /** In terminal cells. */
  readonly indent: number;
  readonly width: number;
}

/** One line as a terminal can show it, and where to underline the text from `start` to `end`. */
export function excerpt(line: string, start: number, end: number): Excerpt {
  const fits = line.length <= MAX_SHOWN || end <= MAX_SHOWN;
  const from = fits
    ? 0
    : wholeCharacter(line, Math.max(Math.min(start - SHOWN_BEFORE_FAULT, line.length - MAX_SHOWN), 0));
  const to = wholeCharacter(line, from + MAX_SHOWN);
  const faultEnd = Math.min(end, to);

  const before = (from > 0 ? CLIPPED : '') + shown(line.slice(from, start));
  const fault = shown(line.slice(start, faultEnd));
  const after = shown(line.slice(faultEnd, to)) + (to < line.length ? CLIPPED : '');
  return { text: before + fault + after, indent: cells(before), width: Math.max(cells(fault), 1) };
}

function shown(text: string): string {
  return printable(text).replaceAll('\t', TAB);
}

/** Steps back from the middle of a surrogate pair. */
function wholeCharacter(text: string, offset: number): number {
  return /[\udc00-\udfff]/.test(text.charAt(offset)) ? offset - 1 : offset;
}

function cells(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  // An emoji takes two cells however many characters spell it. Their pattern takes longer to build than a whole check.
  const hasEmoji = /[\u2300-\u2bff\ud83c-\ud83e]|\ufe0f/.test(text);
  const plain = hasEmoji ? text.replace(new RegExp(String.raw`\p{RGI_Emoji}`, 'gv'), '  ') : text;
  const spaceless = new RegExp(String.raw`[\p{Mn}\p{Me}\p{Cf}]`, 'gu');
  let count = 0;
  for (const character of plain.replace(spaceless, '')) {
    count += eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return count;
}
