// Each way of quoting, in both directions: reading its escapes, and writing new text in it.
import { respelt, type Atom } from '../values/atoms';
import type { Code } from './code';

/** A `fallback` is the text after `:-` inside double quotes. In `raw` heredocs the delimiter is quoted. */
export type Quoting = 'bare' | 'single' | 'double' | 'fallback' | 'ansi' | 'heredoc' | 'raw' | 'backticks';
export type Spell = (text: string) => string | undefined;

export const asWritten: Spell = (text) => text;

function oneLine(spell: Spell): Spell {
  return (text) => (/[\n\r\0]/.test(text) ? undefined : spell(text));
}

const inSingleQuotes = (text: string): string => text.replaceAll("'", String.raw`'\''`);

const SPELLS: Readonly<Record<Quoting, Spell>> = {
  bare: oneLine((text) => {
    if (/^[\w.,:=+/@%-]*$/.test(text)) return text;
    return /["$`\\!]/.test(text) ? `'${inSingleQuotes(text)}'` : `"${text}"`;
  }),
  single: oneLine(inSingleQuotes),
  double: oneLine((text) => text.replace(/["$`\\]/g, '\\$&')),
  fallback: oneLine((text) => (/["'$`\\{}]/.test(text) ? undefined : text)),
  ansi: oneLine((text) => text.replace(/['\\]/g, '\\$&')),
  heredoc: (text) => text.replace(/[$`\\]/g, '\\$&'),
  raw: asWritten,
  backticks: (text) => text.replace(/[$`\\]/g, '\\$&'),
};

// A lone `$` or backslash matches too: text put straight after it would change its meaning.
const ESCAPES: Readonly<Record<Quoting, RegExp | undefined>> = {
  bare: /\\[^]|[$\\]/gu,
  single: undefined,
  double: /\\["$`\\\n]|[$\\]/g,
  fallback: /\\["$`\\\n}]|[$\\]/g,
  ansi: /\\(?:x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|[0-7]{1,3}|[^])/g,
  heredoc: /\\[$`\\\n]|[$\\]/g,
  raw: undefined,
  backticks: /\\[$`\\]/g,
};

export function spellWord(word: string): string | undefined {
  return word ? SPELLS.bare(word) : "''";
}

/** Writes text one way, then writes the result as the enclosing string needs. */
export function through(inner: Spell, outer: Spell | undefined): Spell | undefined {
  if (!outer || outer === asWritten) return outer && inner;
  return (text) => {
    const spelt = inner(text);
    return spelt === undefined ? undefined : outer(spelt);
  };
}

/** The text that a stretch of code without expansions stands for. */
export function literal(code: Code, start: number, end: number, quoting: Quoting): Atom[] {
  const atoms: Atom[] = [];
  const keep = (from: number, to: number, spell: Spell): void => {
    for (const atom of code.slice(from, to)) atoms.push(respelt(atom, through(spell, atom.spell)));
  };
  const text = code.text.slice(start, end);
  const escapes = ESCAPES[quoting];
  let done = start;
  if (escapes && /^[^\s\\$]/.test(text) && followsName(code.text, start)) keep(start, ++done, afterName(quoting));
  for (const { 0: escape, index } of escapes && /[$\\]/.test(text) ? text.matchAll(escapes) : []) {
    keep(done, start + index, SPELLS[quoting]);
    done = start + index + escape.length;
    const written = code.slice(start + index, done);
    const [first, last] = [written[0], written.at(-1)];
    const meaning = quoting === 'ansi' ? ansiEscape(escape) : escape === '\\\n' ? '' : escape.slice(1) || escape;
    if (!first || !last || !meaning) continue;
    const place =
      first.via === last.via ? { ...first.place, end: Math.max(first.place.end, last.place.end) } : first.place;
    atoms.push(last.kind === 'unknown' ? last : { ...first, text: meaning, kind: 'computed', place, spell: undefined });
  }
  keep(done, end, SPELLS[quoting]);
  return atoms;
}

function followsName(text: string, offset: number): boolean {
  let start = offset;
  while (/\w/.test(text.charAt(start - 1))) start--;
  return start < offset && text[start - 1] === '$';
}

/** Keeps new text from joining the name of the `$VARIABLE` before it. */
function afterName(quoting: Quoting): Spell {
  return (text) => {
    const spelt = SPELLS[quoting](text);
    if (spelt === undefined || /^\W/.test(spelt)) return spelt;
    return quoting === 'bare' || quoting === 'double' ? `""${spelt}` : undefined;
  };
}

function ansiEscape(escape: string): string {
  const letter = escape.charAt(1);
  if (/\d/.test(letter) && letter < '8') return String.fromCharCode(parseInt(escape.slice(1), 8));
  if (escape.length > 2) return String.fromCharCode(parseInt(escape.slice(2), 16));
  return '\x07\b\x1b\x1b\f\n\r\t\v\\\'"?'['abeEfnrtv\\\'"?'.indexOf(letter)] ?? escape;
}
