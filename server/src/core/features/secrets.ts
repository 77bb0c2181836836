import { lastAtOrBelow } from '../collections/sorted';
import type { Expansion, Setting } from '../readers/reading';
import { mayNameSecret } from '../spark/secret-names';
import { maskSecrets, secretSpans, starred } from '../spark/secrets';
import { parseBoolean } from '../spark/values';
import type { Place } from '../text/place';
import type { Traced } from '../text/traced';
import type { Analysis } from './analysis';

/** Of one length, so as not to give away a secret's own. */
export const MASK = '********';

/** A setting's value, fit to be shown.  */
export function shownValue(setting: Setting): string {
  const isWritten = setting.value.pieces.some((piece) => piece.kind !== 'unknown');
  return isWritten && holdsSecret(setting.key, setting.value) ? MASK : maskSecrets(setting.value.text);
}

/** One of the files that were read, at the same length, with every literal secret starred. */
export function maskedText(analysis: Analysis, file: string): string {
  const text = analysis.texts.get(file) ?? '';
  const literals = secretSpans(text).filter((span) => !span.isReference);
  return starred(text, [...literals, ...tracedSecrets(analysis).filter((place) => place.file === file)]);
}

function holdsSecret(name: string, value: Traced): boolean {
  return mayNameSecret(name) && parseBoolean(value.text) === undefined;
}

/** Where the text was written that ends up in a secret's place, whatever the variable that carried it is called. */
function tracedSecrets(analysis: Analysis): Place[] {
  const settings = new Set(analysis.jobs.flatMap((job) => job.config.settings));
  const values = [...settings].flatMap(({ key, value }) =>
    holdsSecret(key, value) ? [value] : secretSpans(value.text).map(({ start, end }) => value.slice(start, end)),
  );
  return [...values, ...secretExpansions(analysis).map(({ value }) => value)]
    .flatMap((value) => value.pieces)
    .filter((piece) => piece.kind !== 'unknown')
    .map((piece) => piece.place);
}

function secretExpansions({ reading, texts }: Analysis): Expansion[] {
  return [...texts].flatMap(([file, text]) => {
    const references = secretSpans(text)
      .filter((span) => span.isReference)
      .sort((a, b) => a.start - b.start);
    const starts = references.map((span) => span.start);
    return reading.expansions.filter((expansion) => {
      const { place, name } = expansion;
      if (place.file !== file) return false;
      const reference = references[lastAtOrBelow(starts, place.start)];
      if (reference !== undefined && place.start < reference.end) return true;
      // The name comes first, because a value is worked out when it is asked for.
      return mayNameSecret(name) && holdsSecret(name, expansion.value);
    });
  });
}
