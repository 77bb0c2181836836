import { MAX_NESTING, MAX_STEPS, MAX_TOKENS, type Limit } from '../limits';

/** Text shorter than this is only estimated. */
const COUNTED_LENGTH = 10_000;

export class PastLimit extends Error {
  constructor(readonly limit: Limit) {
    super(limit);
  }
}

/** Counts the work done on one script, and stops it at the limits. */
export class Budget {
  private steps = 0;
  private tokens = 0;
  private depth = 0;

  /** Once it is not, work that only adds precision is left out. */
  get isAmple(): boolean {
    return this.steps < MAX_STEPS / 10;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) throw new PastLimit('steps');
  }

  /** To be asked before text is parsed. */
  admit(text: string): void {
    const token = /[^\s;|&"'`$<>{(\\]+|[\S\r]/g;
    if (text.length < COUNTED_LENGTH) this.tokens += text.length >> 4;
    else while (this.tokens <= MAX_TOKENS && token.test(text)) this.tokens++;
    if (this.tokens > MAX_TOKENS) throw new PastLimit('tokens');
  }

  nested<Result>(work: () => Result): Result {
    if (++this.depth > MAX_NESTING) throw new PastLimit('nesting');
    const result = work();
    this.depth--;
    return result;
  }
}
