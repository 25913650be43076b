package shop;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.stream.LongStream;
import org.apache.dubbo.config.ApplicationConfig;
import org.apache.dubbo.config.ProtocolConfig;
import org.apache.dubbo.config.ReferenceConfig;
import org.apache.dubbo.config.RegistryConfig;
import org.apache.dubbo.config.ServiceConfig;
import org.apache.dubbo.config.bootstrap.DubboBootstrap;
import org.apache.dubbo.rpc.service.GenericService;

/**
 * The Java side of dubbo.sh. Given the address of the Go provider, it calls that and checks the
 * results. Then it prints the address of its own provider, and serves until it is killed.
 */
public final class Peer {
  /** Dubbo takes 127.0.0.1 and localhost for "every interface". The script maps this name. */
  private static final String HOST = "dubbo-loopback";

  private Peer() {}

  public static void main(String[] args) {
    try {
      run(args[0]);
    } catch (Throwable e) {
      e.printStackTrace();
      // Dubbo's threads would keep the process alive.
      Runtime.getRuntime().halt(1);
    }
  }

  private static void run(String goAddress) throws Exception {
    InetAddress host = InetAddress.getByName(HOST);
    if (!host.isLoopbackAddress()) {
      throw new IllegalStateException(HOST + " is " + host);
    }
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, host)) {
      port = free.getLocalPort();
    }
    ProtocolConfig protocol = new ProtocolConfig("dubbo", port);
    protocol.setHost(HOST);

    ApplicationConfig application = new ApplicationConfig("peer");
    application.setQosEnable(false);
    application.setRegisterMode("interface");
    application.setMetadataType("local");
    application.setEnableFileCache(false);

    ServiceConfig<Shop> service = new ServiceConfig<>();
    service.setInterface(Shop.class);
    service.setRef(new JavaShop());

    DubboBootstrap bootstrap = DubboBootstrap.getInstance();
    bootstrap.application(application).registry(new RegistryConfig("N/A")).protocol(protocol).service(service).start();

    Shop shop = Peer.<Shop>reference(goAddress).get();
    LongStream.range(0, 8).parallel().forEach(id -> Checks.results(shop, id));
    Checks.exceptions(shop);
    ReferenceConfig<GenericService> generic = reference(goAddress);
    generic.setGeneric("true");
    Checks.generic(generic.get());

    System.out.println("listening on " + host.getHostAddress() + ":" + port);
    bootstrap.await();
  }

  private static <T> ReferenceConfig<T> reference(String address) {
    ReferenceConfig<T> reference = new ReferenceConfig<>();
    reference.setInterface(Shop.class.getName());
    reference.setUrl("dubbo://" + address.replace("127.0.0.1", HOST) + "?serialization=hessian2");
    // Never the provider in this process.
    reference.setScope("remote");
    reference.setTimeout(30_000);
    reference.setRetries(0);
    return reference;
  }
}
