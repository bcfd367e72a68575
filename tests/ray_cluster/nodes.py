"""A Ray cluster of two nodes, one core each, that lives in a folder and on 127.0.0.1 alone.

It prints its address. Each line on its input then kills the second node and starts another, and the end of
its input stops it.
"""

import os
import sys
from pathlib import Path

from qcade.engine.cache import cache_root

folder = Path(sys.argv[1])
# Without this file the head asks three clouds' metadata services where it is, whatever the settings.
(folder / "ray_bootstrap_config.yaml").write_text("{}")
os.environ |= {
    "QCADE_CACHE_DIR": str(cache_root()),
    "HOME": str(folder),
    "RAY_TMPDIR": str(folder),
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # or it trades 127.0.0.1 for its address on a route to 8.8.8.8
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "nowhere",  # or it reports that reporting is off
    "RAY_enable_metrics_collection": "0",
    "RAY_memory_monitor_refresh_ms": "0",  # other tests' memory is no reason to kill a worker
    "RAY_enable_worker_prestart": "0",
    "DASHBOARD_METRIC_PORT": "0",
    # A dead node refuses each check at once, while a slow one has 10 s to answer each.
    "RAY_health_check_initial_delay_ms": "1000",
    "RAY_health_check_period_ms": "200",
}

from ray.cluster_utils import Cluster  # noqa: E402 - Ray reads its settings as it is imported

NODE = {
    "node_ip_address": "127.0.0.1",
    "num_cpus": 1,
    "num_gpus": 0,
    "resources": {"TPU": 0},  # or a node that has one asks the metadata service about it
    "object_store_memory": 400 * 2**20,
}

cluster = Cluster()
try:
    cluster.add_node(**NODE, include_dashboard=False, no_monitor=True, gcs_server_port=0)
    second = cluster.add_node(**NODE)
    print(cluster.address, flush=True)
    for _ in sys.stdin:
        cluster.remove_node(second, allow_graceful=False)
        second = cluster.add_node(**NODE)
        print("replaced", flush=True)
finally:
    cluster.shutdown()
