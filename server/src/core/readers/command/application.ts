// Faults about the application: none, a word that is taken for it, and options that come after it.
import { cover } from '../../text/place';
import type { Problem } from '../problems';
import type { Invocation, Word } from '../shell/script';
import type { CommandEditor } from './editing';
import type { Layout } from './layout';
import { lossesFrom, outcomeOfRunning } from './losses';
import { hasMoreForSpark, isEvidentApplication, isUnmistakable, optionAt, optionName, type Option } from './options';
import type { Command, Fault, Parsed } from './parse';
import { quotedTogether } from './quoting';

/** A word that looks like no program, ahead of more that is meant for Spark. */
export function strayWord(word: Word, index: number, { words, options, layout }: Command): Fault | undefined {
  const { text, known } = word.text;
  const isSetting = /^spark\.[\w.-]+=/.test(text);
  if (
    !isSetting &&
    (!known || isEvidentApplication(word) || /\.(?:zip|war|r)$|^(?:spark-internal|\w+-shell)$/i.test(text))
  ) {
    return undefined;
  }
  if (text === '' && layout.typed(word.commandSlot.place).includes('$')) return { resume: index + 1 };
  const isPlain = (other: Word | undefined): boolean =>
    other?.text.known === true && /^[^-]/.test(other.text.text) && !isEvidentApplication(other);
  let end = index + 1;
  while (!isSetting && isPlain(words[end])) end++;
  if (!isSetting && !hasMoreForSpark(words, end)) return undefined;

  const previous = options.at(-1);
  const isName = !isSetting && text !== '' && previous?.next === index && optionName(previous).endsWith('name');
  const slot = layout.span(word)?.place;
  const confAdded = isSetting && slot ? [{ ...slot, end: slot.start, text: '--conf ' }] : undefined;
  const problem: Problem = {
    kind: 'stray-word',
    place:
      text === '' ? word.commandSlot.place : isSetting ? word.text.slice(0, text.indexOf('=')).place : word.text.place,
    shape: isSetting ? 'setting' : isName ? 'name' : text === '' ? 'empty' : 'other',
    outcome: known ? outcomeOfRunning(word, options) : 'fails',
    lost: lossesFrom(words, end),
    repair: isName ? quotedTogether(words.slice(index - 1, end), layout) : confAdded,
  };
  return { problem };
}

export function noApplication(
  { launcher, words, wrapper }: Invocation,
  { options }: Parsed,
  layout: Layout,
): Problem | undefined {
  const isFedLater = wrapper.some(({ text }) => /(?:^|\/)(?:xargs|parallel)$/.test(text.text));
  if (isFedLater || [launcher, ...words].some((word) => layout.vanishesAfter(word))) return undefined;
  const last = options.at(-1);
  const lastOption = last ? cover(last.first.text.usePlace, last.last.text.usePlace) : launcher.commandSlot.place;
  const common = { kind: 'no-application', lastOption } as const;
  if (
    !last?.value ||
    !isEvidentApplication(last.last) ||
    last.value.text.includes(',') ||
    last.flag.name === '--conf'
  ) {
    return { ...common, place: launcher.text.usePlace };
  }
  const span = last.first === last.last ? undefined : layout.span(last.first, last.last);
  const repair = span && [{ ...span.place, end: span.last.place.start, text: '' }];
  return { ...common, place: last.name.place, takenBy: last.flag.name, repair };
}

export function lateOptions(words: readonly Word[], parsed: Parsed, editor: CommandEditor): Problem | undefined {
  const given = new Map(parsed.options.map((option) => [optionName(option), option]));
  const late: Option[] = [];
  for (let index = parsed.end + 1; index < words.length; index++) {
    const option = optionAt(words, index);
    if (words[index]?.text.text === '--') break;
    if (!option || !isUnmistakable(option)) continue;
    // A script often tells its application what it told Spark.
    const earlier = given.get(optionName(option));
    const isOnceOnly = ['--master', '--class', '--deploy-mode'].includes(option.flag.name);
    const isOwn = isOnceOnly ? earlier || parsed.unseen.length > 0 : earlier?.value?.text === option.value?.text;
    if (!isOwn) late.push(option);
    index = option.next - 1;
  }
  const [first] = late;
  if (!first) return undefined;
  const isConditional = late.some((option) => option.first.conditional);
  return {
    kind: 'option-after-application',
    place: first.name.place,
    lost: { settings: [...new Set(late.map(optionName))], application: false },
    repair: isConditional ? undefined : editor.moveForward(late),
  };
}

export function pysparkArgument(word: Word, { launcher }: Command): Problem {
  const isScript = word.text.text.endsWith('.py');
  const repair = isScript
    ? launcher.text.replace(launcher.text.text.replace(/pyspark(\d?)$/, 'spark$1-submit'))
    : undefined;
  return { kind: 'pyspark-argument', place: word.text.usePlace, isScript, repair };
}
