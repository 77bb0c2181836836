import type { Analysis, CheckedJob } from '../features/analysis';
import type { Setting } from '../readers/reading';
import { describeFlag, describeKey, keyAdvice, usualValues } from '../spark/descriptions';
import { assumed, container, refusal, surroundings } from './account-hover';
import type { Use } from './hover-target';
import { factsLine, standingLine } from './key-facts';
import { entry, type Paragraph } from './layout';
import { code, joined, strong, type Line } from './markup';
import { isMemoryKey, keyOf } from './memory-settings';
import { precedenceLine } from './precedence';
import type { Quoter } from './quoting';
import { figureOf } from './setting-figure';

/** The facts of the account that each key decides, by their labels, the most telling first. */
const DECIDES = new Map([
  ['spark.executor.cores', ['Task slots', 'Per task', 'Per node']],
  ['spark.task.cpus', ['Task slots', 'Per task']],
  ['spark.executor.instances', ['Task slots', 'Total', 'Cluster']],
  ['spark.cores.max', ['Executors', 'Task slots', 'Total']],
  ['spark.dynamicAllocation.maxExecutors', ['Executors', 'Total', 'Cluster']],
  ['spark.sql.shuffle.partitions', ['Partitions']],
]);

/** The first paragraph is the headline. */
export function settingHover(analysis: Analysis, { job, setting }: Use, quoter: Quoter): Paragraph[] {
  const key = keyOf(job, setting);
  const { release } = job.config;
  const isMemory = isMemoryKey(key);
  const advice = keyAdvice().get(key);
  const { form, flag } = setting;
  const about = [
    entry(0, headline(job, setting, quoter)),
    entry(0, precedenceLine(job, setting, key, quoter)),
    entry(0, form === 'flag' ? undefined : standingLine(setting.key, release)),
    entry(isMemory ? 5 : 0, form === 'flag' && flag ? describeFlag(flag) : describeKey(key)),
    entry(1, valueMeaning(key, setting)),
  ];
  const reference = [
    entry(isMemory ? 3 : 1, factsLine(key, setting.key, release, job.releases)),
    entry(key.endsWith('.memory') ? 5 : 1, advice && `Advice: ${advice}`),
  ];
  const decided = DECIDES.get(key);
  if (!isMemory) return [...about, ...(decided ? surroundings(job, decided) : []), ...reference];
  const labels = accountLabels(key);
  const facts = surroundings(job, labels);
  // The process that the key sizes comes first.
  const account = labels.includes('Cache') ? [...container(job), ...facts] : [...facts, ...container(job)];
  const showsFit = labels.includes('Per node') && !job.refused;
  return [...about, refusal(analysis, job, quoter), ...account, ...reference, assumed(job, showsFit)];
}

function accountLabels(key: string): string[] {
  if (key.startsWith('spark.driver.')) return ['Driver'];
  if (key.startsWith('spark.yarn.am.')) return ['YARN AM'];
  const splitsHeap = /^spark\.memory\.\w*fraction$/i.test(key);
  return splitsHeap ? ['Cache', 'Per task'] : ['Per node', 'Stranded', 'Per task', 'Cache'];
}

export function headline(job: CheckedJob, setting: Setting, quoter: Quoter): Line {
  const key = keyOf(job, setting);
  const { value, form, flag } = setting;
  // A key that Spark does not know may be anything, a pasted secret included.
  const name = form === 'conf' || form === 'line' ? quoter.text(setting.name) : code(key);
  const assignment = flag?.isSwitch
    ? [code(flag.name)]
    : [name, key.startsWith('--') ? ' ' : ' = ', quoter.text(value)];
  if (!value.known) return joined([[strong('Unknown')], assignment]);
  const { amount, of, arithmetic } = figureOf(job, setting, key) ?? {};
  const lead = amount ? [strong(amount), of ? ` ${of}` : '', arithmetic ? ` = ${arithmetic}` : ''] : undefined;
  return joined([lead, assignment]);
}

function valueMeaning(key: string, { value }: Setting): Line | undefined {
  const [usual, meaning] =
    usualValues()
      .get(key)
      ?.find(([each]) => each === value.value) ?? [];
  return usual && meaning ? [code(usual.replace(/.*\./, '')), `: ${meaning}`] : undefined;
}
