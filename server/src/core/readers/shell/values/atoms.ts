import type { Place } from '../../../text/place';
import { Traced, type Piece } from '../../../text/traced';

/** A piece of text on its way through the script. */
export interface Atom extends Piece {
  /** Set where only some paths give this text. Atoms that come and go together share it. */
  readonly branch?: object;
  /** Unknown, but neither empty nor holding a blank. */
  readonly unbroken?: boolean;
  /** Unknown because it comes from the environment or the script's arguments. */
  readonly outside?: boolean;
  /** Unknown where the job runs, but here it leads to this file or folder. */
  readonly path?: string;
  /** Equal for unknown atoms that stand for the same text, whatever they show. */
  readonly identity?: string;
  /** The values that this one stands in for, after branches or a loop. */
  readonly alternatives?: readonly Atoms[];
}

export type Atoms = readonly Atom[];

export function unknown(text: string, place: Place, traits?: Partial<Atom>): Atom {
  return { text, kind: 'unknown', place, identity: `${text}@${place.start}`, ...traits };
}

/** Text that was worked out from `inputs`, and so rests on what they assume. */
export function computed(text: string, place: Place, inputs: Atoms = []): Atoms {
  const assumesUnset = inputs.find((atom) => atom.assumesUnset)?.assumesUnset;
  return text ? [{ text, kind: 'computed', place, assumesUnset }] : [];
}

export function isCertain(atom: Atom): boolean {
  return atom.kind !== 'unknown' && !atom.branch;
}

/** With stand-ins for what is unknown. */
export function shownText(atoms: Atoms): string {
  let text = '';
  for (const atom of atoms) text += atom.text;
  return text;
}

export function knownText(atoms: Atoms): string | undefined {
  return atoms.every(isCertain) ? shownText(atoms) : undefined;
}

/** Known without assuming that a variable is unset, and so fit to decide a branch. */
export function provenText(atoms: Atoms): string | undefined {
  return atoms.some((atom) => atom.assumesUnset) ? undefined : knownText(atoms);
}

/** The atoms as they arrive through the expansion at `place`. */
export function carried(atoms: Atoms, place: Place): Atoms {
  return atoms.map((atom) => ({ ...atom, via: { place, next: atom.via } }));
}

export function onSomePaths(atoms: Atoms): Atoms {
  const branch = {};
  return atoms.map((atom) => (atom.branch ? atom : { ...atom, branch }));
}

export function cutAtom(atom: Atom, start: number, end: number): Atom {
  if (start === 0 && end === atom.text.length) return atom;
  const { file, start: origin } = atom.place;
  const place = atom.kind === 'verbatim' ? { file, start: origin + start, end: origin + end } : atom.place;
  return { ...atom, text: atom.text.slice(start, end), place };
}

/** As one string, in which text that only some paths give is unknown. */
export function traced(atoms: Atoms, anchor: Place): Traced {
  const settle = (atom: Atom): Atom => (atom.branch ? { ...atom, kind: 'unknown', spell: undefined } : atom);
  return new Traced(atoms.map(settle), anchor);
}
