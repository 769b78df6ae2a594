#!lua flags=allow-oom
-- A write that changes nothing, and goes only to the replicas. WAIT counts a connection's own
-- writes, so after this one it also covers all that the connection has read.

redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
