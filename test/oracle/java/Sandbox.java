import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.Permission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The machine as Spark sees it: each case's files and variables, no network, and no way to exit. */
@SuppressWarnings("removal")
final class Sandbox {
  static final Path FOLDER = Paths.get("").toAbsolutePath();
  static final String LOOPBACK = "127.0.0.1";
  private static final String EXIT = "Spark called System.exit";
  private static final Pattern PRINTED_ERROR = Pattern.compile("(?m)^(?:Error:|Running python applications).*$");
  private static final Map<String, String> ENVIRONMENT = new HashMap<>(System.getenv());
  private static final Map<String, String> BARE_ENVIRONMENT = new HashMap<>();

  volatile String blockedHost;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final ClassLoader loader = IdleClusterManager.hidingRealManagers();

  Sandbox() throws IOException, IllegalAccessException {
    System.setErr(new PrintStream(printed, true, StandardCharsets.UTF_8));
    System.setOut(System.err);
    for (String application : List.of("app.jar", "app.py", "app.R")) Files.createFile(FOLDER.resolve(application));
    // Java's view of its environment is read-only, but wraps a map that can be swapped for ours.
    Reflect.setField(System.getenv(), "m", ENVIRONMENT);
    for (String cachedView : List.of("entrySet", "keySet", "values")) {
      Reflect.setField(System.getenv(), cachedView, null);
    }
    ENVIRONMENT.put("SPARK_HOME", homeWithR(Paths.get(System.getenv("SPARK_HOME"))).toString());
    BARE_ENVIRONMENT.putAll(ENVIRONMENT);
    System.setSecurityManager(new Guard());
  }

  /** Sets the machine up for one case. Closing the result puts everything back. */
  AutoCloseable enter(JsonNode testCase) throws IOException {
    Properties savedProperties = (Properties) System.getProperties().clone();
    printed.reset();
    blockedHost = null;
    Thread.currentThread().setContextClassLoader(loader);
    testCase.path("env").fields().forEachRemaining(pair -> ENVIRONMENT.put(pair.getKey(), pair.getValue().asText()));
    Files.writeString(FOLDER.resolve("conf/spark-defaults.conf"), testCase.path("defaults").asText(""));
    List<String> names = new ArrayList<>();
    testCase.path("files").fieldNames().forEachRemaining(names::add);
    for (String name : names) Files.writeString(inFolder(name), testCase.get("files").get(name).asText());
    return () -> {
      leaveSubmittingMachine();
      System.setProperties(savedProperties);
      for (String name : names) Files.delete(inFolder(name));
    };
  }

  /** The variables that a script exports do not follow the driver into the cluster. */
  static void leaveSubmittingMachine() {
    ENVIRONMENT.clear();
    ENVIRONMENT.putAll(BARE_ENVIRONMENT);
  }

  /** Spark's own words for a refusal, on one line. Some versions print them and exit instead of throwing. */
  String describe(Throwable refusal) {
    String text = refusal.getClass().getSimpleName() + ": " + refusal.getMessage();
    Matcher printedError = PRINTED_ERROR.matcher(printed.toString(StandardCharsets.UTF_8));
    if (EXIT.equals(refusal.getMessage()) && printedError.find()) text = printedError.group();
    Throwable cause = refusal.getCause();
    if (cause != null && !text.contains(String.valueOf(cause.getMessage()))) text += " / " + cause.getMessage();
    return text.replace(FOLDER + "/", "").replaceAll("\\s+", " ").trim();
  }

  private static Path inFolder(String name) {
    return FOLDER.resolve(Paths.get(name).getFileName());
  }

  /** Submitting R to YARN needs sparkr.zip to exist, which the pyspark package lacks. Nothing reads it. */
  private static Path homeWithR(Path realHome) throws IOException {
    Path home = FOLDER.resolve("spark-home");
    Files.createFile(Files.createDirectories(home.resolve("R/lib")).resolve("sparkr.zip"));
    for (String part : List.of("jars", "python")) Files.createSymbolicLink(home.resolve(part), realHome.resolve(part));
    return home;
  }

  private final class Guard extends SecurityManager {
    @Override
    public void checkPermission(Permission permission) {}

    @Override
    public void checkPermission(Permission permission, Object context) {}

    @Override
    public void checkExit(int status) {
      if (status != 0) throw new IllegalStateException(EXIT);
    }

    @Override
    public void checkConnect(String host, int port) {
      if (host.equals(LOOPBACK) || host.equals("localhost")) return;
      // Port -1 is a name look-up. Denied its own name, Java falls back to loopback, so that is no fault.
      if (port != -1) blockedHost = host;
      throw new SecurityException("the oracle has no network: " + host);
    }
  }
}
