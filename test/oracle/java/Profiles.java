import org.apache.spark.SparkConf;

/** Resource profiles, through which Spark sizes executors from 3.1. */
final class Profiles {
  static final boolean EXIST = SparkRelease.atLeast(3, 1);

  static Object module() {
    return Reflect.module(".resource.ResourceProfile");
  }

  /** Spark keeps the default profile for the life of the JVM, so one case would see the last one's. */
  static void forgetDefault() throws Throwable {
    if (EXIST) Reflect.call(module(), "clearDefaultProfile");
  }

  static Object defaultFor(SparkConf conf) throws Throwable {
    return Reflect.call(module(), "getOrCreateDefaultProfile", conf);
  }

  static void reportParts(Answer answer, Object resources) throws Throwable {
    answer.put("executor", "heapMiB", Reflect.get(resources, "executorMemoryMiB"));
    answer.put("executor", "overheadMiB", Reflect.get(resources, "memoryOverheadMiB"));
    answer.put("executor", "offHeapMiB", Reflect.get(resources, "memoryOffHeapMiB"));
    answer.put("executor", "pysparkMiB", Reflect.get(resources, "pysparkMemoryMiB"));
  }
}
