import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/** Stands in for YARN and Kubernetes, so that a real SparkContext runs its checks and contacts nothing. */
public final class IdleClusterManager implements ExternalClusterManager {
  /** Spark finds cluster managers through ServiceLoader. Under this loader it finds only this one. */
  static ClassLoader hidingRealManagers() throws IOException {
    URL services = Files.writeString(Sandbox.FOLDER.resolve("managers"), "IdleClusterManager\n").toUri().toURL();
    ClassLoader loader = new ClassLoader(IdleClusterManager.class.getClassLoader()) {
      @Override
      public Enumeration<URL> getResources(String name) throws IOException {
        if (name.endsWith(".ExternalClusterManager")) return Collections.enumeration(List.of(services));
        return super.getResources(name);
      }
    };
    for (ExternalClusterManager manager : ServiceLoader.load(ExternalClusterManager.class, loader)) {
      if (!(manager instanceof IdleClusterManager)) throw new Fault("a real cluster manager is visible");
    }
    return loader;
  }

  @Override
  public boolean canCreate(String master) {
    return master.equals("yarn") || master.startsWith("k8s");
  }

  @Override
  public TaskScheduler createTaskScheduler(SparkContext context, String master) {
    return new TaskSchedulerImpl(context);
  }

  @Override
  public SchedulerBackend createSchedulerBackend(SparkContext context, String master, TaskScheduler scheduler) {
    return new CoarseGrainedSchedulerBackend((TaskSchedulerImpl) scheduler, context.env().rpcEnv());
  }

  @Override
  public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
    ((TaskSchedulerImpl) scheduler).initialize(backend);
  }
}
