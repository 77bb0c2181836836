/** A JVM of a job. `am` is YARN's application master, which is apart from the driver only in client mode. */
export type Role = 'executor' | 'driver' | 'am';

/** The roles whose heap Spark divides into regions. */
export type HeapRole = Exclude<Role, 'am'>;

export const HEAP_ROLES: readonly HeapRole[] = ['executor', 'driver'];

export const ROLE_NAMES: Readonly<Record<Role, string>> = {
  executor: 'executor',
  driver: 'driver',
  am: 'application master',
};

/** The role's own key for a setting that every role has. */
export function roleKey(role: Role, name: 'memory' | 'memoryOverhead' | 'cores' | 'extraJavaOptions'): string {
  return `spark.${role === 'am' ? 'yarn.am' : role}.${name}`;
}
