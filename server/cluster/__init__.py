"""Several instances as one arcade: leases in Redis, and requests repeated where their match lives."""
