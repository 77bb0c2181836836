import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.network.util.JavaUtils;

/** The first JVM of bin/spark-submit, which builds the command line of the second. */
@SuppressWarnings("unchecked")
final class Launcher {
  private static final String SUBMIT_CLASS = "org.apache.spark.deploy.SparkSubmit";

  final List<String> submitArguments;
  private final List<String> jvmOptions;
  private final Answer answer;

  Launcher(Answer answer, List<String> words) throws Throwable {
    this.answer = answer;
    answer.stage = "launcher";
    List<String> command = buildCommand(words);
    int submitClass = command.indexOf(SUBMIT_CLASS);
    if (submitClass < 0) throw new Fault("this command is not covered: " + command);
    submitArguments = command.subList(submitClass + 1, command.size());
    jvmOptions = command.subList(0, submitClass);
    // The launcher sizes the second JVM only when it is the driver.
    if (xmx() != null) JvmProbe.startDriver(answer, jvmOptions);
  }

  /** A heap that is not a whole number of MiB has no figure. */
  void reportDriverHeap() {
    if (xmx() == null) throw new Fault("the launcher did not size a client-mode driver");
    long heapBytes = JavaUtils.byteStringAsBytes(xmx());
    if (heapBytes % Answer.MIB == 0) answer.put("driver", "heapMiB", heapBytes / Answer.MIB);
  }

  private String xmx() {
    return jvmOptions.stream()
        .filter(option -> option.startsWith("-Xmx"))
        .map(option -> option.substring("-Xmx".length()))
        .findFirst()
        .orElse(null);
  }

  private static List<String> buildCommand(List<String> words) throws Throwable {
    Map<String, String> childEnvironment = new HashMap<>();
    Object builder = Reflect.create(".launcher.SparkSubmitCommandBuilder", words);
    List<String> command = (List<String>) Reflect.call(builder, "buildCommand", childEnvironment);
    // The pyspark shell starts Python, which calls spark-submit again with these words.
    String again = childEnvironment.get("PYSPARK_SUBMIT_ARGS");
    if (again == null) return command;
    Class<?> utilities = Reflect.type(".launcher.CommandBuilderUtils");
    return buildCommand((List<String>) Reflect.call(utilities, "parseOptionString", again));
  }
}
