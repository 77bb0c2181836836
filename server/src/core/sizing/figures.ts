// Amounts in words, for people.
import type { Resources } from '../memory/packing';
import type { CountRange } from '../memory/requests';
import { mibText } from '../spark/values';

/** `819 MiB`, `8.8 GiB`: for where room is short and the exact figure stands elsewhere. */
export function briefSize(mib: number): string {
  if (mib < 1024) return mibText(Math.round(mib));
  return mib < 1024 * 1024 ? `${decimal(mib / 1024)} GiB` : `${decimal(mib / 1024 / 1024)} TiB`;
}

export function decimal(amount: number): string {
  return String(Math.round(amount * 10) / 10);
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${Math.round(count * 1000) / 1000} ${count === 1 ? noun : plural}`;
}

export function rangeText({ least, most }: CountRange, show: (amount: number) => string = decimal): string {
  if (least === most) return show(most);
  return most === Infinity ? `${show(least)} or more` : `${show(least)} to ${show(most)}`;
}

export function countedRange(range: CountRange, noun: string): string {
  return range.least === range.most ? counted(range.most, noun) : `${rangeText(range)} ${noun}s`;
}

export function resourcesText({ memoryMiB, cores }: Resources): string {
  return joined(' and ', memoryMiB && briefSize(memoryMiB), cores && counted(cores, 'core'));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The parts that are there, in one line. */
export function joined(separator: string, ...parts: (string | false | 0 | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}
