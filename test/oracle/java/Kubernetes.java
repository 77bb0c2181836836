import com.fasterxml.jackson.databind.JsonNode;
import java.io.Writer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.spark.SparkConf;
import scala.Option;
import scala.Tuple2;

/** Has Spark build the driver's pod and an executor's pod, and reads them. */
@SuppressWarnings("unchecked")
final class Kubernetes {
  private static final String K8S = ".deploy.k8s.";
  private static final String APP_ID = "spark-1";

  private final Answer answer;

  Kubernetes(Answer answer) {
    this.answer = answer;
  }

  void run(SparkConf conf, boolean cluster, String[] childArguments) throws Throwable {
    SparkConf started = Application.start(answer, cluster ? buildDriverPod(conf, childArguments) : conf);
    buildExecutorPod(started);
    Application.reportMemoryPools(answer, started, "executor");
  }

  /** Returns the settings that the driver would have inside its pod. */
  private SparkConf buildDriverPod(SparkConf conf, String[] childArguments) throws Throwable {
    answer.stage = "driver-pod";
    Object driverConf = driverConf(conf, childArguments);
    Object builder = Reflect.assemble(K8S + "submit.KubernetesDriverBuilder");
    // The Kubernetes client is needed only to load a pod template.
    Object spec = SparkRelease.atLeast(3, 0)
        ? Reflect.call(builder, "buildFromFeatures", driverConf, null)
        : Reflect.call(builder, "buildFromFeatures", driverConf);
    Object step = Reflect.create(K8S + "features.BasicDriverFeatureStep", driverConf);
    answer.put("driver", "heapMiB", Reflect.field(step, "driverMemoryMiB"));
    answer.put("driver", "overheadMiB", Reflect.field(step, "memoryOverheadMiB"));
    answer.put("driver", "containerMiB", podMemoryMiB(Reflect.get(spec, "pod")));
    return launchInPod(Reflect.list(Reflect.get(spec, "systemProperties")));
  }

  private static Object driverConf(SparkConf conf, String[] childArguments) throws Throwable {
    Object parser = Reflect.module(K8S + "submit.ClientArguments");
    Object parsed = Reflect.call(parser, "fromCommandLineArgs", (Object) childArguments);
    List<Object> arguments = new ArrayList<>(List.of(conf));
    if (!SparkRelease.atLeast(3, 0)) arguments.addAll(List.of("name", "prefix"));
    arguments.add(APP_ID);
    for (String part : List.of("mainAppResource", "mainClass", "driverArgs")) arguments.add(Reflect.get(parsed, part));
    if (!SparkRelease.atLeast(3, 0)) arguments.add(Reflect.get(parsed, "maybePyFiles"));
    if (SparkRelease.atLeast(3, 1)) arguments.add(Option.empty());
    return Reflect.call(Reflect.module(K8S + "KubernetesConf"), "createDriverConf", arguments.toArray());
  }

  /** The image's entry script runs spark-submit again, in client mode, on a file of these settings. */
  private SparkConf launchInPod(List<Object> settings) throws Throwable {
    SparkConf inPod = new SparkConf(false);
    Properties properties = new Properties();
    for (Object pair : settings) {
      Tuple2<String, String> setting = (Tuple2<String, String>) pair;
      inPod.set(setting._1(), setting._2());
      properties.setProperty(setting._1(), setting._2());
    }
    try (Writer file = Files.newBufferedWriter(Sandbox.FOLDER.resolve("pod.properties"))) {
      properties.store(file, null);
    }
    Sandbox.leaveSubmittingMachine();
    String words = "--deploy-mode client --properties-file pod.properties --class Main spark-internal";
    new Launcher(answer, List.of(words.split(" ")));
    // These files exist only in the image, so the context must not look for them.
    return inPod.remove("spark.files").remove("spark.jars").set("spark.submit.deployMode", "client");
  }

  private void buildExecutorPod(SparkConf conf) throws Throwable {
    answer.stage = "executor-request";
    // The real cluster manager sets this key.
    conf.set("spark.kubernetes.executor.podNamePrefix", "app");
    Profiles.forgetDefault();
    List<Object> arguments = new ArrayList<>(List.of(conf, "1", APP_ID, Option.empty()));
    if (Profiles.EXIST) arguments.add(0);
    Object factory = Reflect.module(K8S + "KubernetesConf");
    Object executorConf = Reflect.call(factory, "createExecutorConf", arguments.toArray());
    Object security = Reflect.assemble(".SecurityManager", conf);
    Object profile = Profiles.EXIST ? Profiles.defaultFor(conf) : null;
    Object step = Reflect.assemble(K8S + "features.BasicExecutorFeatureStep", executorConf, security, profile);
    if (Profiles.EXIST) {
      Profiles.reportParts(answer, Reflect.field(step, "execResources"));
    } else {
      answer.put("executor", "heapMiB", Reflect.field(step, "executorMemoryMiB"));
      answer.put("executor", "overheadMiB", Reflect.field(step, "memoryOverheadMiB"));
    }
    Object pod = Reflect.call(step, "configurePod", Reflect.get(Reflect.module(K8S + "SparkPod"), "initialPod"));
    answer.put("executor", "containerMiB", podMemoryMiB(pod));
    Application.checkInitialExecutors(conf);
    startExecutorJvm(pod);
  }

  /** The entry script puts this variable after -Xmx. Plain sizes are not tried, since they depend on this machine. */
  private void startExecutorJvm(Object pod) throws Throwable {
    answer.stage = "executor-jvm";
    for (Object variable : (List<?>) Reflect.get(pod, "container", "getEnv")) {
      if (!Reflect.get(variable, "getName").equals("SPARK_EXECUTOR_MEMORY")) continue;
      String heap = (String) Reflect.get(variable, "getValue");
      if (!heap.matches("\\d+[kmgKMG]")) JvmProbe.maxMemoryBytes(List.of("-Xmx" + heap));
    }
  }

  private static long podMemoryMiB(Object pod) throws Throwable {
    JsonNode resources = Oracle.JSON.valueToTree(Reflect.get(pod, "container", "getResources"));
    String request = resources.at("/requests/memory").asText();
    boolean isLimitToo = request.equals(resources.at("/limits/memory").asText());
    if (!isLimitToo || !request.endsWith("Mi")) throw new Fault("unexpected pod memory: " + resources);
    return Long.parseLong(request.replace("Mi", ""));
  }
}
