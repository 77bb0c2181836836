import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;

/** Has Spark build its requests to YARN, for the application master and for an executor, and reads them. */
@SuppressWarnings("unchecked")
final class Yarn {
  private static final String API = "org.apache.hadoop.yarn.api.";
  private static final Pattern X_OPTION = Pattern.compile("(?<![^\\s'])-X[^\\s']*");

  private final Answer answer;

  Yarn(Answer answer) {
    this.answer = answer;
  }

  void run(SparkConf conf, boolean cluster, String[] childArguments) throws Throwable {
    if (cluster) {
      requestMaster(conf.clone(), childArguments, true);
      Sandbox.leaveSubmittingMachine();
    }
    // The application master sets this key before it runs the application.
    SparkConf started = Application.start(answer, conf.clone().set("spark.yarn.app.id", "application_1_0001"));
    if (!cluster) requestMaster(started.clone(), new String[] {"--arg", Sandbox.LOOPBACK + ":1"}, false);
    requestExecutor(started);
    Application.reportMemoryPools(answer, started, "executor");
  }

  /** In cluster mode the application master is the driver. */
  private void requestMaster(SparkConf conf, String[] clientArguments, boolean cluster) throws Throwable {
    answer.stage = "yarn-client";
    URI staging = Sandbox.FOLDER.resolve("staging").toUri();
    // Without the first key, Spark would zip all its jars.
    conf.set("spark.yarn.jars", "local:/spark/jars/*").set("spark.yarn.stagingDir", staging.toString());
    Object arguments = Reflect.create(".deploy.yarn.ClientArguments", (Object) clientArguments);
    Object client = Reflect.assemble(".deploy.yarn.Client", arguments, conf);
    Object appId = newInstance("records.ApplicationId", System.nanoTime(), 1);
    Object unlimited = newInstance("records.Resource", Integer.MAX_VALUE, Integer.MAX_VALUE);
    Object response = newInstance("protocolrecords.GetNewApplicationResponse", appId, unlimited, unlimited);

    // The launch context stages files on disk, so it is built only when there are Java options to judge.
    boolean hasJavaOptions = conf.toDebugString().contains("JavaOptions=");
    Object launch = hasJavaOptions ? launchContext(client, appId, response, staging) : null;
    Class<?> records = Reflect.type("org.apache.hadoop.yarn.util.Records");
    Object blank = Reflect.call(records, "newRecord", Reflect.type(API + "records.ApplicationSubmissionContext"));
    Object application = Reflect.create("org.apache.hadoop.yarn.client.api.YarnClientApplication", response, blank);
    Object submission = Reflect.call(client, "createApplicationSubmissionContext", application, launch);

    String role = cluster ? "driver" : "am";
    answer.put(role, "heapMiB", Reflect.field(client, "amMemory"));
    answer.put(role, "overheadMiB", Reflect.field(client, "amMemoryOverhead"));
    answer.put(role, "containerMiB", Reflect.get(submission, "getResource", "getMemory"));
    if (!cluster) return;
    List<String> heapAlone = List.of("-Xmx" + answer.get(role, "heapMiB") + "m");
    JvmProbe.startDriver(answer, launch == null ? heapAlone : xOptions(launch));
  }

  private static Object launchContext(Object client, Object appId, Object response, URI staging) throws Throwable {
    Reflect.setField(client, "appId", appId);
    if (SparkRelease.atLeast(3, 0)) {
      Reflect.setField(client, "stagingDirPath", new org.apache.hadoop.fs.Path(staging + "/" + appId));
    }
    return Reflect.arity(client, "createContainerLaunchContext") == 0
        ? Reflect.call(client, "createContainerLaunchContext")
        : Reflect.call(client, "createContainerLaunchContext", response);
  }

  /** The commands are quoted for the shell that YARN starts. */
  private static List<String> xOptions(Object launch) throws Throwable {
    String command = String.join(" ", (List<String>) Reflect.get(launch, "getCommands"));
    return X_OPTION.matcher(command).results().map(MatchResult::group).toList();
  }

  private void requestExecutor(SparkConf conf) throws Throwable {
    answer.stage = "executor-request";
    Profiles.forgetDefault();
    Object hadoopConf = Reflect.create("org.apache.hadoop.yarn.conf.YarnConfiguration");
    Object allocator =
        Reflect.assemble(".deploy.yarn.YarnAllocator", conf, hadoopConf, new IdleDriverRef(), Reflect.emptyScalaMap());
    if (Profiles.EXIST) reportFromProfile(allocator, conf);
    else reportFromFields(allocator);
    Application.checkInitialExecutors(conf);
  }

  /** The allocator keeps only the total, so the parts are asked for as it does, and checked against that total. */
  private void reportFromProfile(Object allocator, SparkConf conf) throws Throwable {
    List<Object> arguments = new ArrayList<>(List.of(0, Reflect.get(Profiles.defaultFor(conf), "executorResources")));
    if (SparkRelease.atLeast(4, 0)) arguments.add(Reflect.field(allocator, "minMemoryOverhead"));
    arguments.add(SparkRelease.atLeast(3, 3)
        ? Reflect.field(allocator, "memoryOverheadFactor")
        : Reflect.get(Reflect.module(".deploy.yarn.YarnSparkHadoopUtil"), "MEMORY_OVERHEAD_FACTOR"));
    arguments.addAll(List.of(conf, Reflect.field(allocator, "isPythonApp"), Reflect.emptyScalaMap()));
    Object parts = Reflect.call(Profiles.module(), "getResourcesForClusterManager", arguments.toArray());
    Profiles.reportParts(answer, parts);

    Object request = ((Map<?, ?>) Reflect.get(allocator, "rpIdToYarnResource")).get(0);
    answer.put("executor", "containerMiB", Reflect.get(request, "getMemory"));
    if (Reflect.number(Reflect.get(parts, "totalMemMiB")) != answer.get("executor", "containerMiB")) {
      throw new Fault("the parts disagree with the allocator's request");
    }
  }

  private void reportFromFields(Object allocator) throws Throwable {
    answer.put("executor", "heapMiB", Reflect.field(allocator, "executorMemory"));
    answer.put("executor", "overheadMiB", Reflect.field(allocator, "memoryOverhead"));
    if (SparkRelease.atLeast(3, 0)) {
      answer.put("executor", "offHeapMiB", Reflect.field(allocator, "executorOffHeapMemory"));
    }
    answer.put("executor", "pysparkMiB", Reflect.field(allocator, "pysparkWorkerMemory"));
    answer.put("executor", "containerMiB", Reflect.get(Reflect.field(allocator, "resource"), "getMemory"));
  }

  private static Object newInstance(String record, Object... arguments) throws Throwable {
    return Reflect.call(Reflect.type(API + record), "newInstance", arguments);
  }
}
