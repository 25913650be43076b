package loopback

// These are the parts of dubbo-go that direct calls need. Its package imports takes twice as long to build.
import (
	_ "dubbo.apache.org/dubbo-go/v3/cluster/cluster/failfast"   // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/cluster/cluster/failover"   // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/cluster/loadbalance/random" // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/filter/accesslog"           // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/filter/echo"                // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/filter/exec_limit"          // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/filter/generic"             // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/filter/graceful_shutdown"   // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/filter/token"               // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/filter/tps"                 // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/protocol/dubbo"             // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/protocol/triple"            // registers itself
	_ "dubbo.apache.org/dubbo-go/v3/proxy/proxy_factory"        // registers itself
)
