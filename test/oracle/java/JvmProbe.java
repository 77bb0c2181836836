import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts a real JVM with a job's -X options, to learn whether it starts and how much heap it can use. */
public final class JvmProbe {
  private static final Map<List<String>, String> OUTPUTS = new HashMap<>();

  /** The probing JVM itself. */
  public static void main(String[] args) {
    System.out.print("\n" + Runtime.getRuntime().maxMemory());
  }

  static void startDriver(Answer answer, List<String> options) {
    answer.stage = "driver-jvm";
    answer.driverMaxMemoryBytes = maxMemoryBytes(options);
  }

  /** Throws with the JVM's own words if it does not start. */
  static long maxMemoryBytes(List<String> options) {
    List<String> xOptions = options.stream().filter(option -> option.startsWith("-X")).toList();
    String output = OUTPUTS.computeIfAbsent(xOptions, JvmProbe::outputWith);
    String lastLine = output.substring(output.lastIndexOf('\n') + 1);
    if (!lastLine.matches("\\d+")) throw new IllegalArgumentException("java " + xOptions + ": " + output);
    return Long.parseLong(lastLine);
  }

  private static String outputWith(List<String> options) {
    List<String> command = new ArrayList<>();
    command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    // Makes G1 the default collector even on a small machine.
    command.add("-XX:+AlwaysActAsServerClassMachine");
    command.addAll(options);
    command.addAll(List.of("-cp", JvmProbe.class.getProtectionDomain().getCodeSource().getLocation().getPath()));
    command.add("JvmProbe");
    try {
      Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
      return new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new Fault("could not start a JVM", e);
    }
  }
}
