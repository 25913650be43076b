package shop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.dubbo.config.ApplicationConfig;
import org.apache.dubbo.config.ProtocolConfig;
import org.apache.dubbo.config.ReferenceConfig;
import org.apache.dubbo.config.RegistryConfig;
import org.apache.dubbo.config.ServiceConfig;
import org.apache.dubbo.config.bootstrap.DubboBootstrap;
import org.apache.dubbo.rpc.service.GenericService;

/**
 * The Java side of dubbo.sh. Given the URLs of the Go providers, it calls those and checks the
 * results. Then it prints the URLs of its own provider, and serves until it is killed.
 */
public final class Peer {
  /** Dubbo takes 127.0.0.1 and localhost for "every interface". The script maps this name. */
  private static final String HOST = "dubbo-loopback";

  private Peer() {}

  public static void main(String[] args) {
    try {
      run(args);
    } catch (Throwable e) {
      e.printStackTrace();
      // Dubbo's threads would keep the process alive.
      Runtime.getRuntime().halt(1);
    }
  }

  private static void run(String[] goUrls) throws Exception {
    InetAddress host = InetAddress.getByName(HOST);
    if (!host.isLoopbackAddress()) {
      throw new IllegalStateException(HOST + " is " + host);
    }
    List<ProtocolConfig> protocols = List.of(protocol("dubbo", host), protocol("tri", host));

    ApplicationConfig application = new ApplicationConfig("peer");
    application.setQosEnable(false);
    application.setRegisterMode("interface");
    application.setMetadataType("local");
    application.setEnableFileCache(false);

    ServiceConfig<Shop> service = new ServiceConfig<>();
    service.setInterface(Shop.class);
    service.setRef(new JavaShop());

    DubboBootstrap bootstrap = DubboBootstrap.getInstance();
    bootstrap.application(application).registry(new RegistryConfig("N/A")).protocols(protocols).service(service).start();

    for (String url : goUrls) {
      check(url);
    }

    var urls = protocols.stream().map(p -> p.getName() + "://" + host.getHostAddress() + ":" + p.getPort()).toList();
    System.out.println("listening on " + String.join(" ", urls));
    bootstrap.await();
  }

  private static ProtocolConfig protocol(String name, InetAddress host) throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, host)) {
      ProtocolConfig protocol = new ProtocolConfig(name, free.getLocalPort());
      protocol.setHost(HOST);
      return protocol;
    }
  }

  private static void check(String url) {
    Shop shop = Peer.<Shop>reference(url).get();
    LongStream.range(0, 8).parallel().forEach(id -> Checks.results(shop, id));
    if (url.startsWith("tri:")) {
      Checks.statuses(shop);
    } else {
      LongStream.range(0, 8).parallel().forEach(id -> Checks.extras(shop, id));
      Checks.exceptions(shop);
    }
    ReferenceConfig<GenericService> generic = reference(url);
    generic.setGeneric("true");
    Checks.generic(generic.get());
  }

  private static <T> ReferenceConfig<T> reference(String url) {
    ReferenceConfig<T> reference = new ReferenceConfig<>();
    reference.setInterface(Shop.class.getName());
    reference.setUrl(url.replace("127.0.0.1", HOST) + "?serialization=hessian2");
    // Never the provider in this process.
    reference.setScope("remote");
    reference.setTimeout(30_000);
    reference.setRetries(0);
    return reference;
  }
}
