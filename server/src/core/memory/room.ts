// The largest container that the cluster can start.
import type { Process } from './account';
import { ceilingOf, fitOf } from './fit';
import { defaultOverheadMiB } from './overhead';
import { remainder, yarnStepMiB, type Resource } from './packing';
import type { Request, SizedJob } from './requests';

export interface Room {
  readonly amount: number;
  /** Set where the amount is what this container leaves of the cluster's only node. */
  readonly beside?: Request;
}

export function roomFor(job: SizedJob, { role }: Request, resource: Resource): Room | undefined {
  const ceiling = ceilingOf(job, resource);
  const fit = role === 'executor' ? fitOf(job) : undefined;
  const isYarn = job.config.manager === 'yarn';
  // YARN's default calculator hands out cores that are already taken.
  if (!ceiling || fit?.nodes !== 1 || !fit.companion || !fit.besideCompanion || (isYarn && resource === 'cores')) {
    return ceiling;
  }
  const left = remainder(fit.node, fit.companion)[resource === 'memory' ? 'memoryMiB' : 'cores'] ?? Infinity;
  if (left >= ceiling.amount) return ceiling;
  const step = yarnStepMiB(job.options.cluster);
  return { amount: isYarn ? Math.floor(left / step) * step : left, beside: fit.companion };
}

/** The largest heap that keeps the container within the limit, its other settings staying as they are. */
export function largestHeapMiB(process: Process, limitMiB: number): number | undefined {
  const { overhead, overheadMiB, offHeapMiB = 0, pysparkMiB = 0, containerMiB } = process;
  if (!overhead) return limitMiB;
  if (containerMiB === undefined || overheadMiB === undefined) return undefined;
  const { explicit, factor = 0, minimumMiB = 0 } = overhead;
  const availableMiB = limitMiB - offHeapMiB - pysparkMiB;
  let [fits, tooLarge] = [0, availableMiB + 1];
  while (tooLarge - fits > 1) {
    const heapMiB = Math.floor((fits + tooLarge) / 2);
    const extraMiB = explicit ? overheadMiB : defaultOverheadMiB(heapMiB, factor, minimumMiB);
    if (heapMiB + extraMiB <= availableMiB) fits = heapMiB;
    else tooLarge = heapMiB;
  }
  return fits;
}
