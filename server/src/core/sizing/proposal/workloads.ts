export const WORKLOAD_NAMES = ['etl', 'cache', 'pyspark'] as const;

export type Workload = (typeof WORKLOAD_NAMES)[number];

export interface Profile {
  readonly description: string;
  /** Of the heap. */
  readonly overheadShare: number;
  readonly mostCores: number;
  readonly fraction: number;
  readonly storageFraction: number;
  readonly partitionsPerSlot: number;
}

export const PROFILES: Readonly<Record<Workload, Profile>> = {
  etl: {
    description: 'joins and shuffles',
    overheadShare: 0.2,
    mostCores: 8,
    fraction: 0.7,
    storageFraction: 0.3,
    partitionsPerSlot: 3,
  },
  cache: {
    description: 'data that is cached and reused',
    overheadShare: 0.2,
    mostCores: 8,
    fraction: 0.7,
    storageFraction: 0.6,
    partitionsPerSlot: 2,
  },
  // Each core runs a Python worker, and all of them live in the overhead.
  pyspark: {
    description: 'Python workers beside the JVM',
    overheadShare: 0.4,
    mostCores: 5,
    fraction: 0.6,
    storageFraction: 0.4,
    partitionsPerSlot: 3,
  },
};
