import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Reaches Spark's private Scala API by name, because its signatures move between versions. A class name that starts
 * with a dot is under org.apache.spark. What Spark throws passes through unchanged; a failed look-up is a Fault.
 */
final class Reflect {
  static Class<?> type(String name) {
    try {
      return Class.forName(name.startsWith(".") ? "org.apache.spark" + name : name);
    } catch (ClassNotFoundException e) {
      throw new Fault("no class " + name, e);
    }
  }

  /** The singleton behind a Scala object. */
  static Object module(String name) {
    try {
      return type(name + "$").getField("MODULE$").get(null);
    } catch (ReflectiveOperationException e) {
      throw new Fault("no object " + name, e);
    }
  }

  static boolean has(Object target, String name) {
    return !methods(target, name).isEmpty();
  }

  static int arity(Object target, String name) {
    return methods(target, name).get(0).getParameterCount();
  }

  /** The target is a Class for a static method. */
  static Object call(Object target, String name, Object... args) throws Throwable {
    for (Method method : methods(target, name)) {
      if (!fits(method, args)) continue;
      method.setAccessible(true);
      try {
        return method.invoke(target instanceof Class ? null : target, args);
      } catch (InvocationTargetException e) {
        throw e.getCause();
      } catch (IllegalArgumentException e) {
        throw new Fault("wrong arguments for " + name, e);
      }
    }
    throw new Fault("no method " + name + "/" + args.length + " on " + target.getClass());
  }

  /** Follows a chain of methods that take no arguments. */
  static Object get(Object target, String... names) throws Throwable {
    Object value = target;
    for (String name : names) value = call(value, name);
    return value;
  }

  static Object create(String name, Object... args) throws Throwable {
    for (Constructor<?> constructor : type(name).getDeclaredConstructors()) {
      if (!fits(constructor, args)) continue;
      constructor.setAccessible(true);
      try {
        return constructor.newInstance(args);
      } catch (InvocationTargetException e) {
        throw e.getCause();
      } catch (IllegalArgumentException e) {
        throw new Fault("wrong arguments for " + name, e);
      }
    }
    throw new Fault("no constructor " + name + "/" + args.length);
  }

  /** Calls the longest constructor. A parameter takes the first offered value of its type, else its Scala default. */
  static Object assemble(String name, Object... offered) throws Throwable {
    Class<?>[] types = Arrays.stream(type(name).getConstructors())
        .max(Comparator.comparingInt(Constructor::getParameterCount))
        .get()
        .getParameterTypes();
    Object[] args = new Object[types.length];
    for (int i = 0; i < args.length; i++) {
      args[i] = Arrays.stream(offered).filter(types[i]::isInstance).findFirst().orElse(null);
      String scalaDefault = "$lessinit$greater$default$" + (i + 1);
      if (args[i] == null && has(type(name), scalaDefault)) args[i] = call(type(name), scalaDefault);
    }
    return create(name, args);
  }

  static Object field(Object target, String name) throws IllegalAccessException {
    return slot(target, name).get(target);
  }

  static void setField(Object target, String name, Object value) throws IllegalAccessException {
    slot(target, name).set(target, value);
  }

  /** A number, or one inside a Scala Option. */
  static long number(Object value) {
    return ((Number) (value instanceof scala.Option<?> option ? option.get() : value)).longValue();
  }

  static List<Object> list(Object scalaCollection) throws Throwable {
    List<Object> items = new ArrayList<>();
    scala.collection.Iterator<?> iterator = (scala.collection.Iterator<?>) call(scalaCollection, "iterator");
    while (iterator.hasNext()) items.add(iterator.next());
    return items;
  }

  static Object scalaList(List<String> items) throws Throwable {
    Object result = module("scala.collection.immutable.Nil");
    for (int i = items.size() - 1; i >= 0; i--) result = call(result, "$colon$colon", items.get(i));
    return result;
  }

  static Object emptyScalaMap() throws Throwable {
    return call(module("scala.collection.immutable.Map"), "empty");
  }

  /** Scala puts the class's name before a private member that a closure uses. */
  private static boolean named(String actual, String wanted) {
    return actual.equals(wanted) || actual.endsWith("$$" + wanted);
  }

  private static boolean fits(Executable executable, Object[] args) {
    Class<?>[] types = executable.getParameterTypes();
    if (types.length != args.length) return false;
    for (int i = 0; i < args.length; i++) {
      boolean fits = types[i].isPrimitive()
          ? args[i] instanceof Number || args[i] instanceof Boolean
          : args[i] == null || types[i].isInstance(args[i]);
      if (!fits) return false;
    }
    return true;
  }

  private static List<Method> methods(Object target, String name) {
    Class<?> start = target instanceof Class<?> type ? type : target.getClass();
    List<Method> found = new ArrayList<>(Arrays.asList(start.getMethods()));
    for (Class<?> type = start; type != null; type = type.getSuperclass()) {
      found.addAll(Arrays.asList(type.getDeclaredMethods()));
    }
    found.removeIf(method -> !named(method.getName(), name));
    return found;
  }

  private static Field slot(Object target, String name) {
    for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!named(field.getName(), name)) continue;
        field.setAccessible(true);
        return field;
      }
    }
    throw new Fault("no field " + name + " on " + target.getClass());
  }
}
