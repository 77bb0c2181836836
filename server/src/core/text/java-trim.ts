// Java's `trim` drops spaces and control characters, but no other blank, such as a no-break space.
import type { Offsets } from './place';

export function trimmedOffsets(text: string): Offsets {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return { start, end };
}

export function javaTrim(text: string): string {
  const { start, end } = trimmedOffsets(text);
  return text.slice(start, end);
}
