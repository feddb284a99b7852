"""What the API counts, for Prometheus."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram

MOVES = Counter("meeplehall_moves", "Players' moves that succeeded, retries included.", ["move"])
REFUSALS = Counter("meeplehall_refusals", "Refusals and errors that callers got.", ["code"])
SUBSCRIBERS = Gauge("meeplehall_subscribers", "Open subscriptions.", multiprocess_mode="livesum")
STOCK_RUNS = Counter("meeplehall_stock_runs", "Operations and updates that ran uncompiled.")
LATENCY = Histogram(
    "meeplehall_operation_seconds",
    "From the start of a query or mutation to its result.",
    ["type"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)

moves_of = cache(MOVES.labels)
latency_of = cache(LATENCY.labels)
