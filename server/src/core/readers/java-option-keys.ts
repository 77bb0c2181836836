/** Keys whose value is split into words for a JVM, so that spaces and quotes in it have a meaning. */
export function isJavaOptionsKey(key: string): boolean {
  return /JavaOptions$|_OPTS$|_OPTIONS$/.test(key);
}
