// From a word as typed to its text, in bash's order: braces, tilde, parameters and substitutions, splitting.
import type { Place } from '../../../text/place';
import { MAX_VALUE_LENGTH, MAX_WORDS } from '../../limits';
import { PastLimit } from '../budget';
import { Code } from '../code/code';
import type { Bash } from '../code/parser';
import { parseCode, statementsOf } from '../code/program';
import { literal, type Quoting } from '../code/quoting';
import type { Shell } from '../shell';
import { commonBranch, computed, inBranch, unknown, type Atoms } from '../values/atoms';
import { fixedSlot, unknownFields, type Field, type Stretch } from '../values/fields';
import { Sum } from './arithmetic';
import { expandBraces, type Part } from './braces';
import { separatorsOf } from './lookup';
import type { Operands } from './operations';
import { Parameter, shownAs } from './parameters';
import { patternOf, type Pattern } from './patterns';
import { typedSlot } from './slots';
import { splitFields } from './splitting';

/** The arguments of the command at `home`, or the elements of an array. */
export function expandWords(shell: Shell, code: Code, words: readonly Bash.Word[], home?: Place): Field[] {
  const fields: Field[] = [];
  const separators = (): string => separatorsOf(shell);
  const [first] = words;
  const ownTag = first && code.templateBranchAt(home ?? code.place({ pos: first.pos - 1, end: first.pos }));
  for (const word of words) {
    const slot = typedSlot(code, word, home ? 'command' : 'array');
    const commandSlot = slot ?? fixedSlot(code.place(word));
    const tag = code.templateBranchAt(commandSlot.place);
    const branch = code.origin ? undefined : commonBranch(code.slice(word.pos, word.end));
    const conditional = branch !== undefined || (tag !== 0 && tag !== ownTag);
    const variants = expandBraces(partsOf(word));
    if (!variants) fields.push({ ...unknownFields(unknown(shownAs(word.text), commandSlot.place)), commandSlot, slot });
    for (const parts of variants ?? []) {
      const typed = { slot: variants?.length === 1 ? slot : undefined, commandSlot, home, conditional, branch };
      for (const field of splitFields(stretchesOf(shell, code, parts, 'bare'), separators, typed)) fields.push(field);
    }
    if (fields.length > MAX_WORDS) throw new PastLimit('expansion');
  }
  // Words that splitting made cost more than those that were typed.
  shell.session.budget.spend(Math.max(fields.length * 2, (fields.length - words.length) * 8));
  return fields;
}

/** Without splitting, as in an assignment. */
export function expandText(shell: Shell, code: Code, parts: readonly Part[], quoting: Quoting = 'bare'): Atoms {
  return stretchesOf(shell, code, parts, quoting).flatMap(({ atoms, startsWord, element }) => {
    const whole = startsWord && element ? [...computed(' ', element.commandSlot.place), ...atoms] : atoms;
    const branch = element?.conditional ? {} : undefined;
    return branch ? whole.map((atom) => inBranch(atom, branch)) : whole;
  });
}

export function expandPattern(shell: Shell, code: Code, word: Bash.Word): Pattern | undefined {
  const stretches = stretchesOf(shell, code, partsOf(word), 'bare');
  for (const { atoms } of stretches) shell.session.observations.use(atoms);
  return patternOf(stretches);
}

export function sumAt(shell: Shell, place: Place): Sum {
  return new Sum(shell, place, (owner, code, part) => expandText(owner, code, [part]));
}

export function partsOf(word: Bash.Word | Bash.HereDocBody): readonly Bash.WordPart[] {
  return word.parts ?? [{ type: 'Literal', pos: word.pos, end: word.end, text: word.text, value: word.text }];
}

/** Inside the word after `:-`, unquoted text is split like a variable's. */
function stretchesOf(shell: Shell, code: Code, parts: readonly Part[], quoting: Quoting, splits = false): Stretch[] {
  const stretches: Stretch[] = [];
  const quoted = quoting !== 'bare';
  let [length, count] = [0, 0];
  for (const part of parts) {
    const isTilde = part === parts[0] && !quoted && part.type === 'Literal' && /^~(?:\/|$)/.test(part.text);
    if (isTilde) {
      const home = unknown('~', code.place({ pos: part.pos, end: part.pos + 1 }), {
        unbroken: true,
        identity: '$HOME',
      });
      stretches.push({ atoms: [home], quoted, splits: false });
    }
    for (const stretch of expandPart(shell, code, isTilde ? { ...part, pos: part.pos + 1 } : part, quoting, splits)) {
      stretches.push(stretch);
      count += stretch.atoms.length;
      for (const atom of stretch.atoms) length += atom.text.length;
    }
    if (length > MAX_VALUE_LENGTH || count > MAX_WORDS) throw new PastLimit('expansion');
  }
  shell.session.budget.spend(count + stretches.length + (length >> 6));
  return stretches;
}

function expandPart(shell: Shell, code: Code, part: Part, quoting: Quoting, splits: boolean): Stretch[] {
  const quoted = quoting !== 'bare';
  const inQuotes = (opening: number, inner: Quoting): Stretch[] => {
    const isClosed = part.text.length > opening && part.text.endsWith("'");
    return [
      { atoms: literal(code, part.pos + opening, part.end - (isClosed ? 1 : 0), inner), quoted: true, splits: false },
    ];
  };
  const asText = (): Stretch[] => [
    { atoms: literal(code, part.pos, part.end, quoting), quoted, splits: splits && !quoted },
  ];
  const expanded = (atoms: Atoms): Stretch[] => [{ atoms, quoted, splits: !quoted }];
  switch (part.type) {
    case 'Literal':
      return asText();
    case 'Glob':
    case 'ExtendedGlob':
    case 'BraceExpansion':
      return /["'$`]/.test(part.text) && part.parts
        ? stretchesOf(shell, code, withGaps(code, part, part.parts), quoting)
        : asText();
    case 'Counted':
      return expanded(computed(part.text, code.place(part)));
    case 'SingleQuoted':
      return quoted ? asText() : inQuotes(1, 'single');
    case 'AnsiCQuoted':
      return inQuotes(2, 'ansi');
    case 'DoubleQuoted':
    case 'LocaleString':
      if (part.parts.length === 0) return [{ atoms: [], quoted: true, splits: false }];
      return stretchesOf(shell, code, part.parts, quoting === 'fallback' ? quoting : 'double');
    case 'SimpleExpansion':
    case 'ParameterExpansion':
      return shell.session.budget.nested(() =>
        new Parameter(shell, code, part, quoted, operandsIn(shell, code, quoted)).expand(),
      );
    case 'ArithmeticExpansion': {
      const atoms = shell.session.budget.nested(() => sumAt(shell, code.place(part)).of(code, part.expression));
      return expanded(atoms.map((atom) => (atom.kind === 'unknown' ? { ...atom, text: shownAs(part.text) } : atom)));
    }
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      return expanded(substitute(shell, code, part));
  }
}

/** The parts of `local[$N]` or `{a,$B}`, with the brackets that the parser leaves out. */
function withGaps(code: Code, whole: Part, parts: readonly Bash.WordPart[]): Part[] {
  const gap = (pos: number, end: number): Part => ({
    type: 'Literal',
    pos,
    end,
    text: code.text.slice(pos, end),
    value: '',
  });
  return [gap(whole.pos, parts[0]?.pos ?? whole.end), ...parts, gap(parts.at(-1)?.end ?? whole.end, whole.end)];
}

function operandsIn(shell: Shell, code: Code, quoted: boolean): Operands {
  const text = (word: Bash.Word): Atoms => expandText(shell, code, partsOf(word));
  return {
    stretches: (word) => (word.text ? stretchesOf(shell, code, partsOf(word), quoted ? 'fallback' : 'bare', true) : []),
    text,
    sum: (word) =>
      /^(?:0|[1-9]\d*)$/.test(word.text) ? text(word) : sumAt(shell, code.place(word)).ofText(text(word)),
    pattern: (word) => expandPattern(shell, code, word),
  };
}

/** Follows the commands inside. Their output is known only for paths and for `cat` of a heredoc. */
function substitute(shell: Shell, code: Code, part: Bash.CommandExpansionPart | Bash.ProcessSubstitutionPart): Atoms {
  const place = code.place(part);
  const { script } = part;
  // Between backticks, escapes are removed before the text is parsed.
  const inner =
    script?.source === undefined
      ? { code, statements: script ? statementsOf(script) : [] }
      : parseCode(new Code(literal(code, part.pos + 1, part.end - 1, 'backticks')));
  const { output } = shell.isolated(() => shell.session.follow(shell, inner.code, inner.statements));
  const shown = shownAs(part.text);
  if (part.type === 'ProcessSubstitution') return [unknown(shown, place, { unbroken: true })];
  const [only] = output ?? [];
  if (!output || !only) return [unknown(shown, place)];
  if (output.length === 1 && only.kind === 'unknown') return [{ ...only, text: shown, place, via: undefined }];
  const printed = new Code(output);
  let end = printed.text.length;
  while (printed.text[end - 1] === '\n') end--;
  return printed.slice(0, end);
}
