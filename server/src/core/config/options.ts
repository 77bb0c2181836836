export type Severity = 'error' | 'warning' | 'info' | 'hint';

/** What the cluster manager may hand out. */
export interface Cluster {
  readonly nodes?: number;
  readonly nodeMemoryMiB?: number;
  readonly nodeCores?: number;
  readonly maxContainerMemoryMiB?: number;
  readonly maxContainerCores?: number;
  readonly minContainerMemoryMiB?: number;
}

/** What the user told us about the project, already merged and checked. */
export interface Options {
  /** Text for which `releasesOf` finds a release. */
  readonly sparkVersion?: string;
  readonly javaVersion?: number;
  /** Assumed where neither the job nor its defaults name one. */
  readonly master?: string;
  /** The path of the defaults file. */
  readonly defaults?: string;
  readonly cluster?: Cluster;
  readonly rules?: ReadonlyMap<string, Severity | 'off'>;
}
