import org.apache.spark.SparkConf;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEndpointRef;
import org.apache.spark.rpc.RpcTimeout;
import scala.concurrent.Future;
import scala.reflect.ClassTag;

/** The YARN allocator asks the driver one thing while it is built: the last executor id. This answers 0. */
@SuppressWarnings("unchecked")
final class IdleDriverRef extends RpcEndpointRef {
  IdleDriverRef() {
    super(new SparkConf(false));
  }

  @Override
  public RpcAddress address() {
    return new RpcAddress(Sandbox.LOOPBACK, 1);
  }

  @Override
  public String name() {
    return "idle";
  }

  @Override
  public void send(Object message) {}

  @Override
  public <T> Future<T> ask(Object message, RpcTimeout timeout, ClassTag<T> tag) {
    throw new Fault("unexpected message " + message);
  }

  @Override
  public <T> T askSync(Object message, ClassTag<T> tag) {
    return (T) Integer.valueOf(0);
  }
}
