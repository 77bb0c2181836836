import type { Edit } from '../core';

/** A file with the secrets hidden that any job knows of: only the job that sources a file sees what its variables are for. */
export class MaskedFile {
  /** Of the same length as the original. */
  readonly text: string;
  private secrets?: readonly string[];

  constructor(
    readonly original: string,
    maskings: readonly string[],
  ) {
    this.text = [...new Set(maskings)].reduce((merged, masking) => this.merge(merged, masking), original);
  }

  /** Whether the edit's new text could give a secret away: by rewriting one, or by copying one. */
  isRepeatedBy({ start, end, text }: Edit): boolean {
    if (text !== '' && this.text.slice(start, end) !== this.original.slice(start, end)) return true;
    this.secrets ??= [...this.hiddenStretches()];
    return this.secrets.some((secret) => text.includes(secret));
  }

  private hiddenStretches(): Set<string> {
    const secrets = new Set<string>();
    if (this.text === this.original) return secrets;
    let start = 0;
    for (let index = 0; index <= this.text.length; index++) {
      if (this.text[index] !== this.original[index]) continue;
      if (index > start) secrets.add(this.original.slice(start, index));
      start = index + 1;
    }
    return secrets;
  }

  private merge(merged: string, masking: string): string {
    if (merged === this.original) return masking;
    return merged
      .split('')
      .map((unit, index) => (unit === this.original[index] ? masking[index] : unit))
      .join('');
  }
}
