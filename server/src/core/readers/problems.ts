import type { Edit } from '../text/edits';
import type { Place } from '../text/place';

/** A fault of syntax that a reader met. The reader knows the repair; a rule words the finding. */
export interface Problem {
  readonly kind: string;
  readonly place: Place;
  readonly repair?: readonly Edit[];
}
