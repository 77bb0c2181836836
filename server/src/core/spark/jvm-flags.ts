export interface RemovedFlags {
  readonly family: 'logging' | 'collector' | 'permanent generation';
  /** The first Java version that no longer recognises them. */
  readonly goneIn: number;
  /** Matches what follows `-XX:`, `-XX:+` or `-XX:-`, up to any `=`. */
  readonly names: RegExp;
}

const REMOVED: readonly RemovedFlags[] = [
  {
    family: 'logging',
    goneIn: 9,
    names:
      /^(?:PrintGC(?:TimeStamps|DateStamps|Cause|ApplicationStoppedTime|ApplicationConcurrentTime)|PrintAdaptiveSizePolicy|PrintTenuringDistribution|PrintHeapAtGC|PrintReferenceGC|PrintPromotionFailure|UseGCLogFileRotation|NumberOfGCLogFiles|GCLogFileSize)$/,
  },
  { family: 'collector', goneIn: 11, names: /^UseParNewGC$/ },
  { family: 'collector', goneIn: 15, names: /^(?:UseConcMarkSweepGC|UseCMS\w+|CMS\w+)$/ },
  { family: 'collector', goneIn: 16, names: /^UseParallelOldGC$/ },
  { family: 'permanent generation', goneIn: 17, names: /^(?:Max)?PermSize$/ },
];

export function removedFlagsOf(option: string): RemovedFlags | undefined {
  const name = /^-XX:[+-]?(\w+)/.exec(option)?.[1];
  return name === undefined ? undefined : REMOVED.find(({ names }) => names.test(name));
}
