// Finds secrets by the look of the text alone, so it works on comments, log lines and messages too.
import type { Offsets } from '../text/place';
import { matchAt } from '../text/scanning';
import { hintsAtSecret, mayNameSecret, namesSecret } from './secret-names';

const FALLBACK = /\$\{\w+:?[-=]/y;

/** The place where a secret goes. */
export interface SecretSpan extends Offsets {
  /** A variable, command or placeholder stands there, rather than the secret itself. */
  readonly isReference: boolean;
  /** The text around it leaves no doubt that it is a secret. */
  readonly certain: boolean;
}

export function secretSpans(text: string): SecretSpan[] {
  return [...(hintsAtSecret(text) ? namedValues(text) : []), ...credentials(text)];
}

/** The text at the same length, with every secret that is written out in it starred. */
export function maskSecrets(text: string): string {
  const literals = secretSpans(text).filter((span) => !span.isReference);
  return starred(text, literals);
}

/** Line ends stay, so that every position does. */
export function starred(text: string, spans: readonly Offsets[]): string {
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
    yield { start, end, isReference: referenceAt(text, start) !== undefined, certain: true };
  }
}

function* namedValues(text: string): Iterable<SecretSpan> {
  // A part of a key may be a variable or placeholder, such as the account in an Azure key.
  const names = /[\w.-]+(?:(?<=\.)(?:\$\{\w+\}|<[\w-]+>|\$(?=\w))[\w.-]*)*/g;
  for (let match = names.exec(text); match; match = names.exec(text)) {
    const opening = mayNameSecret(match[0]) && valueAfter(text, { start: match.index, end: names.lastIndex });
    if (!opening) continue;
    const certain = namesSecret(match[0]);
    for (const span of spansFrom(text, opening)) {
      names.lastIndex = span.end;
      if (!/^(?:true|false|)$/i.test(text.slice(span.start, span.end))) yield { ...span, certain };
    }
  }
}

/** Where a value starts, and what ends it. */
interface Opening {
  readonly start: number;
  readonly closing: RegExp;
}

/** `${NAME:-fallback}` is a reference and then a literal. */
function* spansFrom(text: string, opening: Opening): Iterable<Omit<SecretSpan, 'certain'>> {
  let { start, closing } = opening;
  for (let lead = textAt(FALLBACK, text, start); lead; lead = textAt(FALLBACK, text, start)) {
    yield { start, end: start + lead.length, isReference: true };
    ({ start, closing } = fallbackAt(start + lead.length));
  }
  const reference = referenceAt(text, start);
  yield { start, end: reference ? start + reference.length : indexOf(closing, text, start), isReference: !!reference };
}

function valueAfter(text: string, name: Offsets): Opening | undefined {
  const before = text.slice(Math.max(name.start - 40, 0), name.start);
  if (/\$\{?$/.test(before)) {
    const operator = before.endsWith('{') ? textAt(/:?[-=]/y, text, name.end) : undefined;
    return operator ? fallbackAt(name.end + operator.length) : undefined;
  }
  const isFlag = text[name.start] === '-';
  const isKey = !isFlag && text.slice(name.start, name.end).includes('.');
  const assignment = textAt(/\\?["']?(?:[ \t]+=[ \t]*|\+?=|[ \t]*:(?!\/\/)[ \t]*)/y, text, name.end);
  if (assignment) {
    // After `NAME= ` a shell starts the next word; after `key= ` a properties file goes on to the value.
    const gap = isKey ? (textAt(/[ \t]+(?![ \t-])/y, text, name.end + assignment.length) ?? '') : '';
    const isWholeString = !isFlag && /["']$/.test(before) && !/["']/.test(assignment);
    return wordAt(text, name.end + assignment.length + gap.length, before.slice(-1), isWholeString);
  }
  const takesWord = isFlag ? text[name.start + 1] === '-' : isKey && /(?:^|[\n\r#!"']|--conf)[ \t]*$/.test(before);
  const blank = takesWord ? textAt(/["']?[ \t\u00a0]+(?:\\\r?\n[ \t]*)?/y, text, name.end) : undefined;
  if (!blank) return undefined;
  // A sentence about the key is not a setting of it.
  const start = name.end + blank.length;
  const prose = /--|(?:is|has|was|and|or|to|in|on|for|with|as|does|sets?|holds|here|comes|stands|needs|gets|will) /y;
  return textAt(prose, text, start) ? undefined : wordAt(text, start, '', false);
}

/** `opener` is the character before the name: a quote that the value runs up to, or a URL's separator. */
function wordAt(text: string, start: number, opener: string, isWholeString: boolean): Opening | undefined {
  const quote = textAt(/\\?["']/y, text, start);
  if (quote && !(isWholeString && quote === opener)) {
    const inside = start + quote.length;
    return textAt(/[\s)]|$/y, text, inside) === undefined ? { start: inside, closing: closingOf(quote) } : undefined;
  }
  if (isWholeString) return { start, closing: closingOf(opener) };
  const inUrl = /[?&;]/.test(opener);
  return { start, closing: inUrl ? /[\s&;"']|$/g : /(?<!\\)\s|\\[\r\n]|\\?["'][\s),;"']|[;"'](?!\S)|$/g };
}

function closingOf(quote: string): RegExp {
  return quote.endsWith("'") ? /['\r\n]|$/g : quote === '"' ? /(?<!\\)"|[\r\n]|$/g : /\\"|[\r\n]|$/g;
}

function fallbackAt(start: number): Opening {
  return { start, closing: /[}\r\n]|$/g };
}

/** The start of a variable, command or placeholder. In single quotes, `$ecret` is just text. */
function referenceAt(text: string, start: number): string | undefined {
  const reference = text[start - 1] === "'" ? /\$\{|\{\{/y : /\$(?:[{(@*]|\w+(?![^\s"'\\&;@)},]))|`|\{\{/y;
  return textAt(reference, text, start);
}

function textAt(sticky: RegExp, text: string, offset: number): string | undefined {
  return matchAt(sticky, text, offset)?.[0];
}

function indexOf(global: RegExp, text: string, from: number): number {
  global.lastIndex = from;
  return global.exec(text)?.index ?? text.length;
}
