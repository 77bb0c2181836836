import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;

/** Registers the application with a master inside this JVM, whichever master the case names, and reads its request. */
final class Standalone {
  private static String ownMasterUrl;

  private final Answer answer;

  Standalone(Answer answer) {
    this.answer = answer;
  }

  void run(SparkConf conf, boolean cluster, String[] childArguments) throws Throwable {
    if (cluster) startDriver(conf, childArguments);
    SparkConf started = Application.start(answer, conf.set("spark.master", ownMasterUrl()), context -> {
      Object description = Reflect.field(Reflect.get(context.schedulerBackend(), "client"), "appDescription");
      answer.put("executor", "heapMiB", Reflect.get(description, "memoryPerExecutorMB"));
    });
    Application.reportMemoryPools(answer, started, "executor");
  }

  /** A worker starts the driver with the heap, options and variables that the submitting client sends. */
  private void startDriver(SparkConf conf, String[] childArguments) throws Throwable {
    answer.stage = "standalone-client";
    Object arguments = Reflect.create(".deploy.ClientArguments", (Object) childArguments);
    answer.put("driver", "heapMiB", Reflect.get(arguments, "memory"));
    List<String> options = new ArrayList<>(List.of("-Xmx" + answer.get("driver", "heapMiB") + "M"));
    String written = conf.get("spark.driver.extraJavaOptions", "");
    for (Object option : Reflect.list(Reflect.call(Reflect.module(".util.Utils"), "splitCommandString", written))) {
      options.add((String) option);
    }
    JvmProbe.startDriver(answer, options);
  }

  /** It listens on loopback and has no workers, so no executor starts. */
  private static String ownMasterUrl() {
    if (ownMasterUrl != null) return ownMasterUrl;
    try {
      SparkConf conf = new SparkConf(false).set("spark.master.rest.enabled", "false");
      Object master = Reflect.module(".deploy.master.Master");
      Object started = Reflect.call(master, "startRpcEnvAndEndpoint", Sandbox.LOOPBACK, 0, 0, conf);
      ownMasterUrl = (String) Reflect.get(started, "_1", "address", "toSparkURL");
      return ownMasterUrl;
    } catch (Throwable thrown) {
      throw new Fault("the oracle's master did not start", thrown);
    }
  }
}
