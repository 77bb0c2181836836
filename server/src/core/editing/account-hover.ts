// A job's memory account, as the paragraphs of a hover.
import type { Analysis, CheckedJob } from '../features/analysis';
import type { Process } from '../memory/account';
import { executorRequest } from '../memory/requests';
import { assumptions, capacityFacts, companionFacts, fitFacts, grantText, segmentsOf, type Fact } from '../sizing';
import { errorsOf } from '../sizing/account/refusals';
import { taskProcess } from '../sizing/account/segments';
import { noContainerText } from '../sizing/account/text';
import { capitalised } from '../sizing/figures';
import { MIB, mibText } from '../spark/values';
import { barLine, legendLine } from './bar';
import { entry, type Entry, type Paragraph } from './layout';
import { strong, type Line } from './markup';
import type { Quoter } from './quoting';

/** How soon each fact gives way when room is short. Those not named give way first. */
const RANKS = new Map([
  ['Per node', 3],
  ['Task slots', 5],
  ['Driver', 5],
  ['Executors', 6],
  ['Stranded', 6],
  ['Total', 6],
  ['Per task', 7],
  ['YARN AM', 7],
  ['Cache', 7],
  ['Cluster', 8],
]);

export function refusal(analysis: Analysis, job: CheckedJob, quoter: Quoter): Paragraph {
  const [error] = job.refused ? errorsOf(analysis, job) : [];
  const where = error ? [': see ', ...quoter.where(error.place)] : [];
  return job.refused ? entry(0, [strong('Spark refuses this job'), ...where, '.']) : [];
}

/** The JVM that runs tasks: its size, the bar, and what the manager and the collector make of it. */
export function container(job: CheckedJob): Paragraph[] {
  const [process, segments] = [taskProcess(job), segmentsOf(job)];
  const name = job.memory.taskRunner === 'driver' ? 'Driver' : 'Executor';
  if (process?.heapMiB === undefined || segments.length === 0) return [entry(0, [`${name} heap `, strong('unknown')])];

  const { heapKey, heapMiB, containerMiB } = process;
  const isDefault = job.config.get(heapKey).state === 'unset' && job.config.contenders('SPARK_MEM').length === 0;
  const heap = `${heapMiB} heap${isDefault ? " (Spark's default)" : ''}`;
  const outside = segments
    .filter(({ inHeap }) => !inHeap)
    .map(({ id, label, mib }) => `${mib} ${id === 'python' ? label : label.toLowerCase()}`);
  const size =
    containerMiB === undefined
      ? [`${name} heap `, strong(mibText(heapMiB)), isDefault ? " (Spark's default)" : '']
      : [`${name} container `, strong(mibText(containerMiB)), ` = ${[heap, ...outside].join(' + ')}`];
  const formula = containerMiB !== undefined && !process.overhead?.explicit && overheadArithmetic(process);
  const grant = containerMiB === undefined ? noContainerText(job, process) : grantText(job, executorRequest(job));
  return [
    entry(0, size),
    entry(0, barLine(segments)),
    entry(0, legendLine(segments)),
    [...entry(3, formula ? `Overhead is ${formula}` : undefined), ...entry(3, grant && capitalised(grant))],
    entry(4, usableHeap(job)),
  ];
}

export function overheadArithmetic({ heapMiB, overhead }: Process): string | undefined {
  return overhead?.defaultMiB === undefined
    ? undefined
    : `max(${heapMiB} × ${overhead.factor}, ${overhead.minimumMiB})`;
}

function usableHeap({ memory }: CheckedJob): string | undefined {
  if (!memory.usableHeap) return undefined;
  const { collector, selected, usableBytes, unifiedBytes } = memory.usableHeap;
  const usable = `Usable heap ${mibText(usableBytes / MIB)} under ${collector}${selected ? '' : ' (assumed)'}`;
  return unifiedBytes ? `${usable}, so the Spark UI shows ${mibText(unifiedBytes / MIB)} of on-heap storage` : usable;
}

/** The rest of the job. `foremost` names the facts that the hovered setting decides. */
export function surroundings(job: CheckedJob, foremost: readonly string[] = []): Paragraph[] {
  const entries = (facts: readonly Fact[]): Entry[] =>
    facts.flatMap((fact) => entry(foremost.includes(fact.label) ? 1 : (RANKS.get(fact.label) ?? 9), factLine(fact)));
  // What a job would hold is beside the point if it does not start.
  const running = job.refused ? [] : [entries(fitFacts(job)), entries(capacityFacts(job))];
  return [entries(companionFacts(job)), ...running];
}

export function factLine({ label, text }: Fact): Line {
  return [`${label}: ${text}`];
}

export function assumed(job: CheckedJob): Paragraph {
  return assumptions(job).flatMap((sentence, index) => entry(index < 2 ? 2 : 7, sentence));
}
