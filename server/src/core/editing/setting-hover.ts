import type { Analysis, CheckedJob } from '../features/analysis';
import type { Setting } from '../readers/reading';
import { capacityFacts, fitFacts } from '../sizing';
import { capitalised } from '../sizing/figures';
import { describeFlag, describeKey, keyAdvice, usualValues } from '../spark/descriptions';
import { assumed, container, factLine, refusal, surroundings } from './account-hover';
import type { Use } from './hover-target';
import { factsLine, standingLine } from './key-facts';
import { entry, type Paragraph } from './layout';
import { code, joined, strong, type Line } from './markup';
import { isMemoryKey, keyOf } from './memory-settings';
import { precedenceLine } from './precedence';
import type { Quoter } from './quoting';
import { figureOf } from './setting-figure';

/** The facts of the account that each key decides, by their labels. */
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
  const about = [
    entry(0, headline(job, setting, quoter)),
    [
      ...entry(
        isMemory ? 5 : 0,
        setting.form === 'flag' && setting.flag ? describeFlag(setting.flag) : describeKey(key),
      ),
      ...entry(1, valueMeaning(key, setting)),
    ],
    entry(0, setting.form === 'flag' ? undefined : standingLine(setting.key, release)),
    entry(0, precedenceLine(job, setting, key, quoter)),
  ];
  const reference = [
    entry(1, capitalisedLine(factsLine(key, release, job.releases))),
    entry(key.endsWith('.memory') ? 5 : 1, advice && `Advice: ${advice}`),
  ];
  if (!isMemory) return [...about, decidedFacts(job, key), ...reference];

  const foremost = key.startsWith('spark.driver.') ? ['Driver'] : key.startsWith('spark.yarn.am.') ? ['YARN AM'] : [];
  const account = [refusal(analysis, job, quoter), ...container(job), ...surroundings(job, foremost)];
  return [...about, ...account, ...reference, assumed(job)];
}

export function headline(job: CheckedJob, setting: Setting, quoter: Quoter): Line {
  const key = keyOf(job, setting);
  const { value, form, flag } = setting;
  // A key that Spark does not know may be anything, a pasted secret included.
  const name = form === 'conf' || form === 'line' ? quoter.text(setting.name) : code(key);
  const assignment = flag?.isSwitch ? [code(flag.name)] : [name, ' = ', quoter.text(value)];
  if (!value.known) {
    const note = ", which can't be worked out from the text";
    return joined([isMemoryKey(key) ? [strong('Unknown')] : undefined, [...assignment, note]]);
  }
  const figure = figureOf(job, setting, key);
  const lead = figure && [strong(figure.amount), figure.of ? ` ${figure.of}` : ''];
  const isSum = figure?.arithmetic !== undefined && /[×÷]/.test(figure.arithmetic);
  return joined([
    lead && [...lead, isSum ? ` = ${figure.arithmetic}` : ''],
    [...assignment, figure?.arithmetic && !isSum ? ` (${figure.arithmetic})` : ''],
  ]);
}

function valueMeaning(key: string, { value }: Setting): string | undefined {
  return usualValues()
    .get(key)
    ?.find(([usual]) => usual === value.value)?.[1];
}

function decidedFacts(job: CheckedJob, key: string): Paragraph {
  const labels = DECIDES.get(key);
  if (!labels || job.refused) return [];
  const facts = [...capacityFacts(job), ...fitFacts(job)].filter(({ label }) => labels.includes(label));
  return facts.flatMap((fact) => entry(1, factLine(fact)));
}

function capitalisedLine([first = '', ...rest]: Line): Line | undefined {
  return first === '' ? undefined : [typeof first === 'string' ? capitalised(first) : first, ...rest];
}
