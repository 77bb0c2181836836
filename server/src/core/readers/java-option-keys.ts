/** Keys whose value is split into words for a JVM, so that spaces and quotes in it have a meaning. */
export function isJavaOptionsKey(key: string): boolean {
  return /JavaOptions$|_OPTS$|_OPTIONS$/.test(key);
}

export function isJvmOption(word: string): boolean {
  return /^-(?:[DX]\w|verbose:|agent|javaagent|server$|[ed]a\b|-add-|-illegal-|-enable-)/.test(word);
}
