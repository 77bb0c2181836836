// Options whose words the shell has split or kept in a way that the author did not mean.
import { allEdits, type Edit } from '../../text/edits';
import { cover } from '../../text/place';
import { isJavaOptionsKey } from '../java-option-keys';
import type { Problem } from '../problems';
import type { Word } from '../shell/script';
import { lossesFrom, NOTHING_LOST, outcomeOfRunning } from './losses';
import { confOf, isConf, isEvidentApplication, isUnmistakable, knownStart, optionAt, optionName } from './options';
import type { Option } from './options';
import type { Command, Fault } from './parse';
import { quotedTogether } from './quoting';

export function faultOfOption(option: Option, command: Command): Fault | undefined {
  return (
    missingValue(option, command) ??
    literalQuotes(option, command) ??
    spacedEquals(option, command) ??
    confWithoutEquals(option, command) ??
    unquotedJavaOptions(option, command) ??
    spacedList(option, command)
  );
}

function missingValue(option: Option, { words, layout }: Command): Fault | undefined {
  const { flag, name, value, first, last, next } = option;
  const swallowed = first === last ? undefined : optionAt(words, next - 1);
  if (flag.isSwitch || (value && !swallowed)) return undefined;
  if (layout.vanishesAfter(first)) return { resume: swallowed ? next - 1 : next };
  // A swallowed flag's own value is left over, and is taken for the application.
  const outcome = swallowed && swallowed.first === swallowed.last && !isConf(option) ? 'runs' : 'refused';
  const problem: Problem = {
    kind: 'missing-flag-value',
    place: name.place,
    name: flag.name,
    outcome: isConf(option) && last.text.text.includes('=') ? 'runs' : outcome,
    swallowed: swallowed && { name: swallowed.flag.name, place: last.text.place },
  };
  return { problem, resume: swallowed?.next ?? next, keepsOption: problem.outcome === 'runs' && !isConf(option) };
}

/** Quotes inside a variable's value are plain characters when it is expanded. */
function literalQuotes(option: Option, { words, options }: Command): Fault | undefined {
  const value = option.value?.text.search(/^["']/) === 0 ? option.value : confOf(option)?.value;
  const quote = value?.pieces[0];
  if (!value || !quote?.via || quote.kind === 'unknown' || !/^["']/.test(value.text)) return undefined;
  const isClosed = value.text.length > 1 && value.text.includes(value.text.charAt(0), 1);
  const following = isClosed ? undefined : words[option.next];
  if (isClosed ? !(isConf(option) && value === option.value) : !following) return undefined;
  return {
    problem: {
      kind: 'literal-quotes',
      place: value.slice(0, 1).place,
      word: value.place,
      outcome: following ? outcomeOfRunning(following, options) : 'runs',
      lost: following ? lossesFrom(words, option.next) : NOTHING_LOST,
      repair: following ? undefined : allEdits(value.slice(0, 1).replace(''), closingQuoteRemoved(value)),
    },
    resume: following ? undefined : option.next,
  };
}

function closingQuoteRemoved(value: NonNullable<Option['value']>): Edit[] | undefined {
  const closing = value.text.indexOf(value.text.charAt(0), 1);
  return value.slice(closing, closing + 1).replace('');
}

function spacedEquals(option: Option, command: Command): Fault | undefined {
  const { words, options, layout } = command;
  const { value, first, last, next } = option;
  const [second, third] = [words[next], words[next + 1]];
  const conf = confOf(option);
  const name = /^[\w.-]+/.exec(isConf(option) ? (value?.text ?? '') : '')?.[0] ?? option.flag.name;
  const common = { kind: 'space-around-equals', name, word: last.text.place, lost: NOTHING_LOST } as const;

  if (conf && conf.key.text !== conf.key.text.trimEnd()) {
    const blanks = [
      conf.key.slice(conf.key.text.trimEnd().length),
      conf.value.slice(0, conf.value.text.search(/\S|$/)),
    ];
    const repair = allEdits(...blanks.map((blank) => blank.replace('')));
    return { problem: { ...common, place: conf.key.place, outcome: 'runs', repair }, resume: next, isCertain: true };
  }
  let parts: (Word | undefined)[];
  if (first !== last && value?.text.startsWith('=')) parts = [first, last, ...(value.text === '=' ? [second] : [])];
  else if (isConf(option) && !conf && second?.text.text.startsWith('=')) {
    parts = [last, second, ...(second.text.text === '=' ? [third] : [])];
  } else if (
    conf?.value.text === '' &&
    layout.typed(last.commandSlot.place).endsWith('=') &&
    isValue(second, command)
  ) {
    parts = [last, second];
  } else return undefined;

  const typed = parts.filter((word) => word !== undefined);
  const gaps = typed.slice(1).map((word, index) => layout.gap(typed[index] ?? word, word));
  const repair = allEdits(...gaps.map((gap) => gap && [{ ...gap, text: '' }]));
  const place = cover(gaps[0] ?? last.text.place, gaps.at(-1) ?? last.text.place);
  if (!conf || !second) return { problem: { ...common, place, outcome: 'refused', repair } };
  const lost = lossesFrom(words, next + 1);
  return { problem: { ...common, place, outcome: outcomeOfRunning(second, options), lost, repair } };
}

/** A word in the application's place that looks like none. */
function isValue(word: Word | undefined, { takesApplication }: Command): boolean {
  return (
    takesApplication && word?.text.known === true && !word.text.text.startsWith('-') && !isEvidentApplication(word)
  );
}

function confWithoutEquals(option: Option, command: Command): Fault | undefined {
  const { value, last, next } = option;
  if (!isConf(option) || !value?.known || value.text.includes('=')) return undefined;
  const following = command.words[next];
  const hasValue = following && !optionAt(command.words, next) && !isEvidentApplication(following);
  const separator = /(?<=^spark\.[\w.-]+)(?::|\s+)(?=\S)/.exec(value.text.slice(0, 200));
  const gap = hasValue && value.text.startsWith('spark.') ? command.layout.gap(last, following) : undefined;
  const repair = separator
    ? value.slice(separator.index, separator.index + separator[0].length).replace('=')
    : gap && [{ ...gap, text: '=' }];
  return {
    problem: { kind: 'conf-without-equals', place: value.place, repair },
    resume: gap && !separator ? next + 1 : next,
  };
}

function unquotedJavaOptions(option: Option, command: Command): Fault | undefined {
  const { words } = command;
  const key = confOf(option)?.key.text ?? option.flag.key ?? '';
  const isJvmFlag = (word: Word | undefined): boolean =>
    word !== undefined &&
    /^-(?:[DX]\w|verbose:|agent|javaagent|server$|[ed]a\b|-add-|-illegal-|-enable-)/.test(knownStart(word));
  let end = option.next;
  while (isJavaOptionsKey(key) && isJvmFlag(words[end])) end++;
  const [stray, last] = [words[option.next], words[end - 1]];
  if (end === option.next || !stray || !last) return undefined;
  // The Scala shell takes -D itself, so the job runs with that option on the driver alone.
  const isTolerated =
    command.tool === 'spark-shell' && words.slice(option.next, end).every((word) => knownStart(word)[1] === 'D');
  const { place } = stray.text;
  const repair = quotedTogether(words.slice(option.next - 1, end), command.layout);
  const outcome = isTolerated ? 'runs' : 'refused';
  const problem: Problem = {
    kind: 'unquoted-java-options',
    place,
    name: optionName(option),
    outcome,
    lost: NOTHING_LOST,
    repair,
  };
  return { problem, resume: end, isCertain: true };
}

/** A comma at the end of a list is harmless, so the next word must show that it is no application. */
function spacedList(option: Option, command: Command): Fault | undefined {
  const { words, options, layout } = command;
  const isSplit = (before: Word | undefined, after: Word | undefined): boolean => {
    if (!before || !after || after.text.text.startsWith('-')) return false;
    return before.text.text.endsWith(',') || knownStart(after).startsWith(',');
  };
  let end = option.next;
  while (option.value && isSplit(words[end - 1], words[end])) end++;
  // With nothing of Spark's behind it, the last word that could be the application is taken to be that.
  const last = words[end - 1];
  if (last && end > option.next && mayBeApplication(last, command) && !hasMoreForSpark(words, end)) end--;
  const stray = words[option.next];
  if (end === option.next || !stray) return undefined;

  const gaps = words
    .slice(option.next, end)
    .map((word, index) => layout.gap(words[option.next + index - 1] ?? word, word));
  const repair = allEdits(
    ...gaps.map((gap) => gap && [{ ...gap, text: /\\+\r?\n/.exec(layout.typed(gap))?.[0] ?? '' }]),
  );
  const problem: Problem = {
    kind: 'space-in-list',
    place: gaps[0] ? { ...gaps[0], start: gaps[0].start - 1 } : stray.text.place,
    name: optionName(option),
    outcome: command.takesApplication
      ? outcomeOfRunning(stray, options)
      : command.tool === 'pyspark'
        ? 'refused'
        : 'runs',
    lost: command.takesApplication ? lossesFrom(words, end) : NOTHING_LOST,
    repair,
  };
  return { problem, keepsOption: true };
}

function mayBeApplication(word: Word, { takesApplication }: Command): boolean {
  return takesApplication && !knownStart(word).startsWith(',') && (isEvidentApplication(word) || !word.text.known);
}

/** Whether the words from `start` go on with options that only Spark takes, or with the application. */
export function hasMoreForSpark(words: readonly Word[], start: number): boolean {
  let index = start;
  for (let option = optionAt(words, index); option; option = optionAt(words, index)) {
    if (isUnmistakable(option)) return true;
    index = option.next;
  }
  const word = words[index];
  return word !== undefined && isEvidentApplication(word);
}
