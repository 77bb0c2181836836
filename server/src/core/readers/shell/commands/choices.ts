// A command that branches built in different ways, as in `CMD="spark-submit …"` on one path and `CMD="python …"` on another.
import { separatorsOf } from '../expansion/lookup';
import { splitFields } from '../expansion/splitting';
import type { Shell } from '../shell';
import { shownText, type Atoms } from '../values/atoms';
import { joinFields, type Field } from '../values/fields';

const MAX_MERGES = 3;
const MAX_ALTERNATIVES = 8;

/** The texts that these atoms may be, where the atom at `index` stands for several. */
export function choicesAt(atoms: Atoms, index: 0 | -1, merges = MAX_MERGES): Atoms[] {
  const alternatives = merges > 0 ? atoms.at(index)?.alternatives : undefined;
  if (!alternatives) return [atoms];
  return alternatives
    .slice(0, MAX_ALTERNATIVES)
    .flatMap((each) =>
      choicesAt(index === 0 ? [...each, ...atoms.slice(1)] : [...atoms.slice(0, -1), ...each], index, merges - 1),
    );
}

/** Of the strings of code that this may be, those that could hold a job. */
export function codeChoices(atoms: Atoms): Atoms[] {
  return atoms[0]?.alternatives ? choicesAt(atoms, 0).filter(mentionsSpark) : [];
}

/** Likewise for the words that a command's first word may be. */
export function wordChoices(shell: Shell, name: Field): (readonly Field[])[] {
  if (name.alternatives) return name.alternatives.filter((fields) => mentionsSpark(joinFields(fields)));
  const split = (atoms: Atoms): Field[] =>
    splitFields([{ atoms, quoted: false, splits: true }], () => separatorsOf(shell), name);
  return name.mayBeMany ? codeChoices(name.atoms).map(split) : [];
}

function mentionsSpark(atoms: Atoms): boolean {
  return atoms[0]?.alternatives === undefined && /spark/i.test(shownText(atoms));
}
