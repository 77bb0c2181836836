import { mibText, sizeText } from '../../spark/values';
import { changeTo } from '../fixes';
import type { Rule } from '../rule';
import { writtenKeys } from './written-settings';

const LIMIT = 'spark.driver.maxResultSize';

export const resultSizeAboveHeap: Rule = {
  id: 'result-size-above-heap',
  severity: 'warning',
  summary: "The limit on collected results is larger than the driver's heap.",
  sameOnEveryRelease: true,
  *check(job) {
    const { config, launch, memory } = job;
    const { heapKey, heapMiB } = memory.driver;
    const [limit, heap] = [config.winner(LIMIT), config.winner(heapKey)];
    const limitMiB = config.sizeMiB(LIMIT);
    if (!limit || limitMiB === undefined || heapMiB === undefined || limitMiB <= heapMiB) return;
    if (!writtenKeys(job).includes(limit)) return;

    const half = sizeText(Math.floor(heapMiB / 2));
    yield {
      place: limit.value.place,
      message:
        `The driver accepts ${mibText(limitMiB)} of results but has ${heap ? 'a' : 'the default'} heap of ` +
        `${mibText(heapMiB)}, so a large collect ends in OutOfMemoryError before this limit can stop it.`,
      // The heap is the key that clusters and jobs most often set for themselves.
      severity: heap || (config.defaultsKnown && launch.tool) ? 'warning' : 'info',
      related: heap ? [{ place: heap.value.place, message: "The driver's heap." }] : [],
      fixes: changeTo(limit, half),
    };
  },
};
