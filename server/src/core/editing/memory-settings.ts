// Which figure of the memory account a setting decides.
import type { Process } from '../memory/account';
import type { Setting } from '../readers/reading';
import type { Job } from '../rules/rule';
import { newNameOf } from '../spark/catalogue';

export type MemoryPart =
  | { readonly part: 'heap' | 'overhead' | 'factor'; readonly process: Process }
  | { readonly part: 'fraction' | 'storageFraction' };

/** The current name of the key that a setting competes for. */
export function keyOf({ config, memory }: Job, setting: Setting): string {
  const renamed = newNameOf(setting.key, config.release)?.key;
  if (renamed || setting.form !== 'variable') return renamed ?? setting.key;
  // SPARK_MEM stands for either heap.
  const heaps = [memory.executor?.heapKey, memory.driver.heapKey];
  return heaps.find((key) => key && config.contenders(key).includes(setting)) ?? setting.key;
}

/** Nothing for a key that plays no part in this job's account. */
export function memoryPartOf({ memory }: Job, key: string): MemoryPart | undefined {
  if (key === 'spark.memory.fraction') return { part: 'fraction' };
  if (key === 'spark.memory.storageFraction') return { part: 'storageFraction' };
  for (const process of [memory.executor, memory.driver, memory.am]) {
    if (!process) continue;
    const { heapKey, overhead } = process;
    if (key === heapKey) return { part: 'heap', process };
    if (key === overhead?.key) return { part: 'overhead', process };
    if (key === overhead?.factorKey) return { part: 'factor', process };
  }
  return undefined;
}

/** Whether the key sizes memory on any manager, though perhaps not on this job's. */
export function isMemoryKey(key: string): boolean {
  return /^spark\.(?:(?:executor|driver|yarn\.am|kubernetes)\.(?:(?:pyspark\.)?memory|(?:minM|m)emoryOverhead(?:Factor)?)|memory\.(?:fraction|storageFraction|offHeap\.(?:size|enabled)))$/.test(
    key,
  );
}
