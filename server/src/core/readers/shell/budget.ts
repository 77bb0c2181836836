import { MAX_NESTING, MAX_STEPS, type Limit } from '../limits';

export class PastLimit extends Error {
  constructor(readonly limit: Limit) {
    super(limit);
  }
}

/** Counts the work done on one script, and stops it at the limits. */
export class Budget {
  private steps = 0;
  private depth = 0;

  /** Once it is not, work that only adds precision is left out. */
  get isAmple(): boolean {
    return this.steps < MAX_STEPS / 10;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) throw new PastLimit('steps');
  }

  nested<Result>(work: () => Result): Result {
    if (++this.depth > MAX_NESTING) throw new PastLimit('nesting');
    const result = work();
    this.depth--;
    return result;
  }
}
