import { createHash } from 'node:crypto';

/** Choices that depend only on the seed, on any machine. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: string) {}

  /** From `min` to `max`, both included. */
  int(min: number, max: number): number {
    const bits = createHash('sha256').update(`${this.seed} ${this.draws++}`).digest().readUInt32BE();
    return min + (bits % (max - min + 1));
  }

  percent(chance: number): boolean {
    return this.int(1, 100) <= chance;
  }

  /** Repeat an item to make it likelier. */
  pick<T>(...items: readonly T[]): T {
    return items[this.int(0, items.length - 1)];
  }

  /** Picks among the words of a text. */
  word(words: string): string {
    return this.pick(...words.split(' '));
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.int(0, left.length - 1), 1));
  }
}
