// Takes a template's own syntax out of a defaults file, so that what is left reads as Java properties.
import type { Offsets } from '../../text/place';
import { Traced, type Piece } from '../../text/traced';
import { filledText, placeholdersIn, type Placeholder } from '../placeholders';
import { isTemplateName } from '../template-names';
import { takesFreeText } from './free-text';

export interface Masked {
  /** The file, with each placeholder as an unknown piece. */
  readonly document: Traced;
  /** As long as the document. Tags that lead a line are blanks here, and other unknown text is a plain word. */
  readonly text: string;
  /** The outermost `if` and `for` blocks, in order. */
  readonly blocks: readonly Offsets[];
  /** Tags that can bring in any number of lines. */
  readonly generators: readonly Offsets[];
}

// What envsubst, sed, Python's format and the like fill in. Spark's own ${env:X} and ${spark.key} are not among them.
const TEMPLATE_VARIABLE =
  /\$\{\w+(?::?[-=?+][^{}\n]{0,200})?\}|\$\([^()\n]{1,200}\)|\$[A-Za-z_]\w*|%\(\w+\)s|%[A-Za-z_]\w*%|(?<!\$)\{\w+\}/g;
const TAG_WORD = /^(?:\{%|<%|\{\{)[-+~]?\s*([#^/]|\w+)/;
const OPENERS = ['if', 'unless', 'for', 'range', 'with', '#', '^'];
const CLOSERS = ['endif', 'endfor', 'endwith', 'end', '/'];
const GENERATORS = ['for', 'range', 'include'];

export function maskTemplate(written: Traced): Masked {
  const plain = filledText(written);
  const placeholders = allPlaceholders(plain, isTemplateName(written.place.file));
  const pieces: Piece[][] = [];
  let text = '';
  let lineIsBlank = true;
  for (const { start, end, kind } of placeholders) {
    const [before, tag] = [plain.slice(text.length, start), written.slice(start, end)];
    pieces.push([...written.slice(text.length, start).pieces, { text: tag.text, kind: 'unknown', place: tag.place }]);
    const lastLine = before.slice(before.lastIndexOf('\n') + 1);
    lineIsBlank = (lineIsBlank || lastLine !== before) && lastLine.trim() === '' && kind === 'control';
    text += before + (lineIsBlank ? ' '.repeat(end - start) : filler(tag.text));
  }
  pieces.push([...written.slice(text.length).pieces]);
  const tags = placeholders.filter(({ kind }) => kind === 'control');
  const wordOf = ({ start, end }: Offsets): string => TAG_WORD.exec(plain.slice(start, end))?.[1] ?? '';
  return {
    document: new Traced(pieces.flat(), written.place),
    text: text + plain.slice(text.length),
    blocks: blocksOf(tags, wordOf),
    generators: tags.filter((tag) => GENERATORS.includes(wordOf(tag))),
  };
}

/** A name in capitals where only a number, a switch or a master can stand is there for `sed` to replace. */
export function withoutBarePlaceholder(key: string, value: Traced): Traced {
  if (!/^[A-Z][A-Z\d]*_[A-Z\d_]+[a-z]{0,2}$/.test(value.text)) return value;
  const isFreeText = takesFreeText(key) && key !== 'spark.master';
  return isFreeText ? value : new Traced([{ text: value.text, kind: 'unknown', place: value.place }], value.place);
}

function filler(text: string): string {
  return '_'.repeat(text.length);
}

function allPlaceholders(text: string, isTemplate: boolean): Placeholder[] {
  const general = placeholdersIn(text);
  if (!isTemplate) return general;
  const variables = Array.from(text.matchAll(TEMPLATE_VARIABLE), ({ 0: found, index }): Placeholder => {
    return { start: index, end: index + found.length, kind: 'value' };
  });
  const apart: Placeholder[] = [];
  for (const placeholder of [...general, ...variables].sort((a, b) => a.start - b.start)) {
    if (placeholder.start >= (apart.at(-1)?.end ?? 0)) apart.push(placeholder);
  }
  return apart;
}

function blocksOf(tags: readonly Offsets[], wordOf: (tag: Offsets) => string): Offsets[] {
  const blocks: Offsets[] = [];
  let [depth, start] = [0, 0];
  for (const tag of tags) {
    const word = wordOf(tag);
    if (OPENERS.includes(word) && depth++ === 0) start = tag.start;
    else if (CLOSERS.includes(word) && depth > 0 && --depth === 0) blocks.push({ start, end: tag.end });
  }
  return depth > 0 ? [...blocks, { start, end: Infinity }] : blocks;
}
