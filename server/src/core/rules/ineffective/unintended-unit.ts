import { newNameOf, type KeyType } from '../../spark/catalogue';
import { readingOf } from '../../spark/key-types';
import { MIB, sizeText } from '../../spark/values';
import type { Rule } from '../rule';
import { shownName } from './setting-words';
import { writtenKeys } from './written-settings';

interface Misreading {
  readonly read: string;
  readonly meant: string;
}

/** No one means fewer MiB of memory than this, nor more GiB. */
const FEW = 32;
const MOST_MIB = 131_072;

export const unintendedUnit: Rule = {
  id: 'unintended-unit',
  severity: 'warning',
  summary: 'A bare number is read in a unit that cannot be the one meant.',
  sameOnEveryRelease: true,
  *check(job) {
    const { config } = job;
    for (const setting of writtenKeys(job)) {
      const { value } = setting;
      if (!value.known || !/^[1-9]\d{0,14}$/.test(value.text)) continue;
      const renamed = newNameOf(setting.key, config.release);
      const key = renamed?.key ?? setting.key;
      if (renamed?.valueTranslated || (!setting.conditional && config.winner(key) !== setting)) continue;
      const type = readingOf(key, config.release)?.type;
      const misreading = type && misreadingOf(key, Number(value.text), type);
      if (!misreading) continue;
      yield {
        place: value.place,
        message: `Without a unit, ${shownName(setting)} is ${misreading.read}. The likely meaning is ${misreading.meant}.`,
        fixes: [{ title: `Change to ${misreading.meant}`, safe: false, edits: value.replace(misreading.meant) }],
        explains: value.place,
      };
    }
  },
};

function misreadingOf(key: string, amount: number, type: KeyType): Misreading | undefined {
  if (type.kind === 'time') return timeMisreading(key, amount);
  if (type.kind !== 'size') return undefined;
  if (type.unit === 'm' && /(?:emoryOverhead|pyspark\.memory|am\.memory|maxSizeInFlight)$/.test(key)) {
    if (amount >= 16 * MIB) return { read: `${amount} MiB, not bytes`, meant: sizeText(Math.round(amount / MIB)) };
    return amount <= FEW && !key.endsWith('Flight') ? { read: `${amount} MiB`, meant: `${amount}g` } : undefined;
  }
  if (key === 'spark.shuffle.file.buffer' && amount >= 32_768 && amount % 1024 === 0) {
    return { read: `${amount} KiB for every open shuffle file`, meant: `${amount / 1024}k` };
  }
  const read = `${amount} ${amount === 1 ? 'byte' : 'bytes'}`;
  if (/\.(?:offHeap\.size|maxResultSize)$/.test(key) && amount <= MOST_MIB) {
    return { read, meant: amount <= FEW ? `${amount}g` : `${amount}m` };
  }
  // One byte is a known way to turn these off, and tests use a few KiB to force many partitions.
  const isThreshold = /\.(?:maxPartitionBytes|autoBroadcastJoinThreshold|advisoryPartitionSizeInBytes)$/.test(key);
  return isThreshold && amount > 1 && amount <= 1024 ? { read, meant: `${amount}m` } : undefined;
}

function timeMisreading(key: string, amount: number): Misreading | undefined {
  if (key === 'spark.executor.heartbeatInterval' && amount < 500) return { read: `${amount} ms`, meant: `${amount}s` };
  // Whole minutes in milliseconds. Other huge numbers are how people say "never".
  const isMinutes = amount % 60_000 === 0 && amount <= 1_800_000;
  return isMinutes && /^spark\.(?:network\.timeout|dynamicAllocation\.executorIdleTimeout)$/.test(key)
    ? { read: `${amount} seconds, about ${Math.round(amount / 3600)} hours`, meant: `${amount / 1000}s` }
    : undefined;
}
