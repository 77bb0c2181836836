import type { Plan } from './plan';
import type { Random } from './random';
import { addDynamicAllocation } from './settings';

/** A slip that Spark refuses on some version, manager or mode. Whether it does on this one is for Spark to say. */
export interface Mistake {
  readonly when?: (plan: Plan) => boolean;
  readonly make: (plan: Plan, random: Random) => void;
}

/** Sets one of the keys to one of the values. */
export function sets(keys: string, ...values: string[]): Mistake {
  return { make: ({ settings }, random) => settings.set(random.word(keys), random.pick(...values)) };
}

export function adds(...options: string[][]): Mistake {
  return { make: (plan, random) => plan.options.push(random.pick(...options)) };
}

/** Applies one of the groups, each written as `key=value key=value`. */
export function setsAll(...groups: string[]): Mistake {
  return {
    make({ settings }, random) {
      for (const [key, value] of random
        .pick(...groups)
        .split(' ')
        .map((pair) => pair.split('=')))
        settings.set(key, value);
    },
  };
}

export function withDynamicAllocation({ make }: Mistake): Mistake {
  return {
    make(plan, random) {
      addDynamicAllocation(plan, random);
      make(plan, random);
    },
  };
}
