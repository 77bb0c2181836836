import type { Place } from '../../../text/place';
import type { Outcome, Shell } from '../shell';
import type { Atoms } from '../values/atoms';
import type { Field } from '../values/fields';

/** A command about to run, with its words expanded. */
export interface Call {
  readonly name: Field;
  readonly args: readonly Field[];
  readonly extent: Place;
  /** Standard input, where it is known. */
  readonly input?: Atoms;
}

export type Follower = (shell: Shell, call: Call) => Outcome;
