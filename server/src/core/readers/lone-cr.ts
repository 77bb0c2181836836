/**
 * A script whose lines end in a lone CR, with LF in their place, so that every offset stays as it is.
 * In any other script a lone CR is an ordinary character.
 */
export function withLfForLoneCr(text: string): string {
  if (!text.includes('\r')) return text;
  const loneCr = /\r(?!\n)/g;
  const count = (lineEnd: RegExp): number => text.length - text.replace(lineEnd, '').length;
  return count(loneCr) > count(/\n/g) ? text.replace(loneCr, '\n') : text;
}
