// Characters that word processors, chat and web pages put in place of plain ones.

export const PASTED_DASHES = /[\u2010-\u2015\u2212\uFF0D]/g;
export const PASTED_QUOTES = /[\u2018\u2019\u201C-\u201E]/g;
export const PASTED_BLANKS = /[\u00A0\u2000-\u200B\u202F\u2060\u3000\uFEFF]/g;

/** Those without width are dropped. */
export function withPlainBlanks(text: string): string {
  return text.replace(PASTED_BLANKS, (blank) => ('\u200B\u2060\uFEFF'.includes(blank) ? '' : ' '));
}
