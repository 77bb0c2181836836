// Finds secrets by the look of the text alone, so it works on comments, log lines and messages too.
import { mayNameSecret, namesSecret } from './secret-names';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The place where a secret goes. */
export interface SecretSpan extends Span {
  /** A variable, command or placeholder stands there, rather than the secret itself. */
  readonly isReference: boolean;
  /** The text around it leaves no doubt that it is a secret. */
  readonly certain: boolean;
}

export function secretSpans(text: string): SecretSpan[] {
  return [...namedValues(text), ...credentials(text)];
}

/** The text at the same length, with every secret that is written out in it starred. */
export function maskSecrets(text: string): string {
  const literals = secretSpans(text).filter((span) => !span.isReference);
  return starred(text, literals);
}

/** Line ends stay, so that every position does. */
export function starred(text: string, spans: readonly Span[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    parts.push(text.slice(done, start), text.slice(Math.max(start, done), end).replace(/[^\r\n]/g, '*'));
    done = end;
  }
  return parts.join('') + text.slice(done);
}

function* credentials(text: string): Iterable<SecretSpan> {
  const forms =
    /:\/\/[^\s/:@"']{0,256}:([^\s/"']{1,256})@|:thin:\w{1,128}\/([^\s"'@]{1,256})@|\b(?:Bearer|Authorization: Basic) ([\w.~+/=$-]{8,4096})/dg;
  for (const { indices } of text.matchAll(forms)) {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? indices?.[3] ?? [0, 0];
    yield { start, end, isReference: isReference(text, start), certain: true };
  }
}

function* namedValues(text: string): Iterable<SecretSpan> {
  const names = /[\w.-]+/g;
  for (let match = names.exec(text); match; match = names.exec(text)) {
    if (!mayNameSecret(match[0])) continue;
    const value = valueAfter(text, { start: match.index, end: names.lastIndex });
    if (!value || /^(?:true|false|)$/i.test(text.slice(value.start, value.end))) continue;
    const certain = namesSecret(match[0]);
    const fallback = matchAt(/\$\{\w+:?[-=]/y, text, value.start);
    const span = fallback ? fallbackAt(text, value.start + fallback.length) : value;
    if (fallback) yield { start: value.start, end: span.start, isReference: true, certain };
    yield { ...span, isReference: isReference(text, span.start), certain };
    names.lastIndex = span.end;
  }
}

function valueAfter(text: string, name: Span): Span | undefined {
  const before = text.slice(Math.max(name.start - 40, 0), name.start);
  if (/\$\{?$/.test(before)) {
    const operator = before.endsWith('{') ? matchAt(/:?[-=]/y, text, name.end) : undefined;
    return operator ? fallbackAt(text, name.end + operator.length) : undefined;
  }
  const isFlag = text[name.start] === '-';
  const isKey = !isFlag && text.slice(name.start, name.end).includes('.');
  // After `NAME= ` a shell starts the next word; after `key= ` a properties file goes on to the value.
  const assignment = matchAt(/\\?["']?(?:[ \t]+=[ \t]*|\+?=|[ \t]*:(?!\/\/)[ \t]*)/y, text, name.end);
  if (assignment) {
    const gap = isKey ? (matchAt(/[ \t]+(?![ \t-])/y, text, name.end + assignment.length) ?? '') : '';
    const isWholeString = !isFlag && /["']$/.test(before) && !/["']/.test(assignment);
    return wordAt(text, name.end + assignment.length + gap.length, before.slice(-1), isWholeString);
  }
  const takesWord = isFlag ? text[name.start + 1] === '-' : isKey && /(?:^|[\n\r#!"']|--conf)[ \t]*$/.test(before);
  const blank = takesWord ? matchAt(/["']?[ \t]+(?:\\\r?\n[ \t]*)?/y, text, name.end) : undefined;
  if (!blank) return undefined;
  // A sentence about the key is not a setting of it.
  const start = name.end + blank.length;
  const prose = /--|(?:is|has|was|and|or|to|in|on|for|with|as|does|sets?|holds|here|comes|stands|needs|gets|will) /y;
  return matchAt(prose, text, start) ? undefined : wordAt(text, start, '', false);
}

/** `opener` is the character before the name: a quote that the value runs up to, or a URL's separator. */
function wordAt(text: string, start: number, opener: string, isWholeString: boolean): Span {
  const quote = matchAt(/\\?["']/y, text, start);
  if (quote && !(isWholeString && quote === opener)) {
    const inside = start + quote.length;
    const isClosing = matchAt(/[\s)]|$/y, text, inside) !== undefined;
    return { start: inside, end: isClosing ? inside : quotedEnd(text, inside, quote) };
  }
  if (isWholeString) return { start, end: quotedEnd(text, start, opener) };
  const stop = /[?&;]/.test(opener) ? /[\s&;"']|$/g : /(?<!\\)\s|\\[\r\n]|\\?["'][\s),;"']|[;"'](?!\S)|$/g;
  return { start, end: indexOf(stop, text, start) };
}

function quotedEnd(text: string, start: number, quote: string): number {
  const closing = quote.endsWith("'") ? /['\r\n]|$/g : quote === '"' ? /(?<!\\)"|[\r\n]|$/g : /\\"|[\r\n]|$/g;
  return indexOf(closing, text, start);
}

function fallbackAt(text: string, start: number): Span {
  return { start, end: indexOf(/[}\r\n]|$/g, text, start) };
}

function isReference(text: string, start: number): boolean {
  const reference = text[start - 1] === "'" ? /\$\{|\{\{/y : /\$(?:[{(@*]|\w+(?![^\s"'\\&;@)}]))|`|\{\{/y;
  return matchAt(reference, text, start) !== undefined;
}

function matchAt(sticky: RegExp, text: string, offset: number): string | undefined {
  sticky.lastIndex = offset;
  return sticky.exec(text)?.[0];
}

function indexOf(global: RegExp, text: string, from: number): number {
  global.lastIndex = from;
  return global.exec(text)?.index ?? text.length;
}
