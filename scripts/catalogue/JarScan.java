import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads the constant pool of each of Spark's classes, without loading any. */
final class JarScan {
  private static final Pattern KEY = Pattern.compile("spark\\.[A-Za-z][A-Za-z0-9_.-]*");
  private static final String BUILDER = "org/apache/spark/internal/config/ConfigBuilder";

  /** The Scala objects that declare settings. */
  final Set<String> entryHolders = new TreeSet<>();
  /** Every string constant that looks like a key. */
  final Set<String> keyLiterals = new TreeSet<>();

  JarScan(Path jarFolder) throws IOException {
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(jarFolder, "spark-*.jar")) {
      for (Path jar : jars) scanJar(jar);
    }
  }

  private void scanJar(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String name = entry.getName();
        if (!name.startsWith("org/apache/spark/") || !name.endsWith(".class")) continue;
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(zip.getInputStream(entry)))) {
          scanClass(name.replace(".class", "").replace('/', '.'), in);
        }
      }
    }
  }

  /** The tags and sizes are those of the JVM specification, section 4.4. */
  private void scanClass(String className, DataInputStream in) throws IOException {
    in.skipNBytes(8);
    String[] texts = new String[in.readUnsignedShort()];
    List<Integer> stringConstants = new ArrayList<>();
    for (int i = 1; i < texts.length; i++) {
      switch (in.readUnsignedByte()) {
        case 1 -> texts[i] = in.readUTF();
        case 8 -> stringConstants.add(in.readUnsignedShort());
        case 5, 6 -> {
          in.skipNBytes(8);
          i++; // A long or a double takes two slots.
        }
        case 7, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        default -> in.skipNBytes(4);
      }
    }
    for (int index : stringConstants) {
      // In a concatenation, a control character stands for each variable part.
      String fixedStart = texts[index].split("\u0001", -1)[0];
      if (KEY.matcher(fixedStart).matches()) keyLiterals.add(fixedStart);
    }
    if (className.endsWith("$") && Arrays.asList(texts).contains(BUILDER)) entryHolders.add(className);
  }
}
