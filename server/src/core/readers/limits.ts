// Where the readers stop. Each is far above what real jobs need; docs/scripts.md states them.
import type { Place } from '../text/place';

/** In characters. */
export const MAX_FILE_LENGTH = 4_000_000;
/** Blocks, substitutions, calls, sourced files and strings of code, one inside another. */
export const MAX_NESTING = 200;
/** Characters in one variable or word. */
export const MAX_VALUE_LENGTH = 1_000_000;
/** Words in one command or array, and separately written parts of one value. */
export const MAX_WORDS = 100_000;
/** Words and punctuation marks in a script, its sourced files and its strings of code. The parser keeps a node for each. */
export const MAX_TOKENS = 400_000;
export const MAX_SOURCED_FILES = 100;
/** Commands followed and parts of values handled, for one script. */
export const MAX_STEPS = 2_000_000;

const EXCESSES = {
  length: `This file is longer than ${MAX_FILE_LENGTH / 1e6} million characters`,
  tokens: `This script has more than ${MAX_TOKENS / 1e3},000 words and punctuation marks`,
  nesting: `This script nests commands more than ${MAX_NESTING} deep`,
  expansion: `This text expands to more than ${MAX_VALUE_LENGTH / 1e6} million characters or ${MAX_WORDS / 1e3},000 words`,
  sourced: `This script sources more than ${MAX_SOURCED_FILES} files`,
  sourcedLength: `This script sources a file of more than ${MAX_FILE_LENGTH / 1e6} million characters`,
  steps: `Following this script takes more than ${MAX_STEPS / 1e6} million steps`,
};

export type Limit = keyof typeof EXCESSES;

export function pastLimit(limit: Limit, place: Place): { place: Place; message: string } {
  return { place, message: `${EXCESSES[limit]}, which is past SparkCheck's limit, so the file is not checked.` };
}
