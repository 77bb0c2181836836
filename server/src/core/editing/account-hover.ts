// A job's memory account, as the paragraphs of a hover.
import type { Analysis, CheckedJob } from '../features/analysis';
import type { Process } from '../memory/account';
import { heapSourceKey } from '../memory/heap-size';
import { executorRequest } from '../memory/requests';
import {
  assumptions,
  capacityFacts,
  companionFacts,
  fitFacts,
  grantText,
  noContainerText,
  segmentsOf,
  type Segment,
  type Fact,
} from '../sizing';
import { errorsOf } from '../sizing/account/refusals';
import { taskProcess } from '../sizing/account/segments';
import { capitalised } from '../sizing/figures';
import { MIB, mibText } from '../spark/values';
import { barLine, legendLine } from './bar';
import { entry, type Entry, type Paragraph } from './layout';
import { muted, strong } from './markup';
import type { Quoter } from './quoting';

/** How soon each fact gives way when room is short. Those not named give way first. */
const RANKS = new Map([
  ['Per node', 3],
  ['Executors', 4],
  ['Task slots', 4],
  ['Total', 4],
  ['Stranded', 5],
  ['Per task', 6],
  ['Driver', 6],
  ['YARN AM', 7],
  ['Cache', 7],
  ['Cluster', 7],
]);

export function refusal(analysis: Analysis, job: CheckedJob, quoter: Quoter): Paragraph {
  const [error] = job.refused ? errorsOf(analysis, job) : [];
  const where = error ? [': see ', ...quoter.where(error.place)] : [];
  return job.refused ? entry(0, [strong(`Spark ${job.config.release} refuses this job`), ...where, '.']) : [];
}

/** The JVM that runs tasks: its size, the bar, and what the manager and the collector make of it. */
export function container(job: CheckedJob): Paragraph[] {
  const [process, segments] = [taskProcess(job), segmentsOf(job)];
  const name = job.memory.taskRunner === 'driver' ? 'Driver' : 'Executor';
  if (process?.heapMiB === undefined || segments.length === 0) return [entry(0, [`${name} heap `, strong('unknown')])];

  const { heapMiB, containerMiB } = process;
  const isDefault = job.config.get(heapSourceKey(job.config, job.memory.taskRunner)).state === 'unset';
  const heap = `${heapMiB} heap${isDefault ? " (Spark's default)" : ''}`;
  const outside = segments.filter(({ inHeap }) => !inHeap).map((segment) => term(segment, process));
  const size =
    containerMiB === undefined
      ? [`${name} heap `, strong(mibText(heapMiB)), isDefault ? " (Spark's default)" : '']
      : [`${name} container `, strong(mibText(containerMiB)), ` = ${[heap, ...outside].join(' + ')}`];
  const grant = containerMiB === undefined ? noContainerText(job, process) : grantText(job, executorRequest(job));
  return [
    entry(0, size),
    ...(segments.length > 1 ? [entry(0, barLine(segments)), entry(0, legendLine(segments))] : []),
    entry(containerMiB === undefined ? 3 : 4, grant && capitalised(grant)),
    entry(2, usableHeap(job)),
  ];
}

function term({ id, label, mib }: Segment, { overhead }: Process): string {
  const name = id === 'python' ? label : label.toLowerCase();
  if (id !== 'overhead' || !overhead || overhead.explicit) return `${mib} ${name}`;
  return `${mib} ${name} (${mib === overhead.minimumMiB ? 'the minimum' : `${overhead.factor} × heap`})`;
}

function usableHeap({ memory }: CheckedJob): string | undefined {
  if (!memory.usableHeap) return undefined;
  const { collector, selected, usableBytes, unifiedBytes } = memory.usableHeap;
  const usable = `Usable heap ${mibText(usableBytes / MIB)} under ${collector}${selected ? '' : ' (assumed)'}`;
  return unifiedBytes ? `${usable}: Spark UI storage ${mibText(unifiedBytes / MIB)}` : usable;
}

/** The rest of the job, or only the facts with these labels, which then come first when room is short. */
export function surroundings(job: CheckedJob, only?: readonly string[]): Paragraph[] {
  const rankOf = (label: string): number => (only ? (label === only[0] ? 1 : 4) : (RANKS.get(label) ?? 9));
  const entries = (facts: readonly Fact[]): Entry[] =>
    facts
      .filter(({ label }) => only?.includes(label) ?? true)
      .flatMap(({ label, text }) => entry(rankOf(label), [strong(`${label}:`), ` ${text}`]));
  // What a job would hold is beside the point if it does not start.
  const running = job.refused ? [] : [...fitFacts(job), ...capacityFacts(job)];
  return [entries(companionFacts(job)), entries(running)];
}

export function assumed(job: CheckedJob): Paragraph {
  return assumptions(job).flatMap((sentence, index) => {
    if (index === 0) return entry(1, [muted(`Assumed: ${sentence}`)]);
    // A variable that is taken to be unset can change every figure.
    return entry(index === 1 || sentence.includes('unset') ? 3 : 8, [muted(sentence)]);
  });
}
