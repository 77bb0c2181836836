import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Paths;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Prints the settings that this Spark declares, as the JSON that dump.ts describes. No documentation text. */
@SuppressWarnings("unchecked")
public final class Catalogue {
  public static void main(String[] args) throws Throwable {
    ObjectMapper json = new ObjectMapper();
    ObjectNode dump = json.createObjectNode();
    dump.put("sparkVersion", (String) Reflect.call(Reflect.module(".package"), "SPARK_VERSION"));
    JarScan scan = new JarScan(Paths.get(System.getenv("SPARK_HOME"), "jars"));

    // An entry joins Spark's registry when the object that declares it is loaded.
    Reflect.module(".internal.config.package");
    for (String holder : scan.entryHolders) Class.forName(holder);
    Object sqlConf = Reflect.module(".sql.internal.SQLConf");
    Object registry = Reflect.call(Reflect.module(".internal.config.ConfigEntry"), "knownConfigs");
    for (Map.Entry<String, Object> known : new TreeMap<>((Map<String, Object>) registry).entrySet()) {
      ObjectNode entry = dump.with("entries").with(known.getKey());
      EntryFacts.describe(known.getValue(), entry);
      if (isStaticSql(sqlConf, known.getKey())) entry.put("staticSql", true);
      entry.path("alternatives").forEach(name -> scan.keyLiterals.remove(name.asText()));
    }

    Object sparkConf = Reflect.module(".SparkConf");
    addRenamed(dump.with("renamed"), Reflect.field(sparkConf, "configsWithAlternatives"));
    addRetired(dump.with("deprecated"), Reflect.field(sparkConf, "deprecatedConfigs"));
    if (Reflect.has(sqlConf, "removedSQLConfigs")) {
      addRetired(dump.with("deprecated"), Reflect.call(sqlConf, "deprecatedSQLConfigs"));
      addRetired(dump.with("removedSql"), Reflect.call(sqlConf, "removedSQLConfigs"));
    }

    dump.forEach(section -> section.fieldNames().forEachRemaining(scan.keyLiterals::remove));
    scan.keyLiterals.forEach(dump.putArray("undeclaredLiterals")::add);
    System.out.println(json.writeValueAsString(dump));
    System.out.flush();
    // Some of the loaded objects start threads that never end.
    Runtime.getRuntime().halt(0);
  }

  private static boolean isStaticSql(Object sqlConf, String key) throws Throwable {
    if (Reflect.has(sqlConf, "isStaticConfigKey")) return (Boolean) Reflect.call(sqlConf, "isStaticConfigKey", key);
    return ((Set<?>) Reflect.call(sqlConf, "staticConfKeys")).contains(key);
  }

  /** Keeps Spark's order, which is the order it tries the old names in. */
  private static void addRenamed(ObjectNode section, Object oldNamesByKey) throws Throwable {
    for (Object pair : Reflect.list(oldNamesByKey)) {
      for (Object old : Reflect.list(Reflect.call(pair, "_2"))) {
        ObjectNode renamed = section.with((String) Reflect.call(old, "key"));
        renamed.put("to", (String) Reflect.call(pair, "_1"));
        renamed.put("since", (String) Reflect.call(old, "version"));
        if (Reflect.call(old, "translation") != null) renamed.put("valueTranslated", true);
      }
    }
  }

  private static void addRetired(ObjectNode section, Object noticesByKey) throws Throwable {
    for (Object pair : Reflect.list(noticesByKey)) {
      Object notice = Reflect.call(pair, "_2");
      ObjectNode retired = section.with((String) Reflect.call(pair, "_1"));
      retired.put("since", (String) Reflect.call(notice, "version"));
      if (Reflect.has(notice, "defaultValue")) {
        retired.put("onlyAcceptedValue", (String) Reflect.call(notice, "defaultValue"));
      }
    }
  }
}
