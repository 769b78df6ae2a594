#!lua flags=allow-oom
-- The time, from a node that would take a write to KEYS[1]. TIME alone is no proof of health: a
-- replica answers it, and so does a node whose cluster is down. Both refuse this script.

return redis.call('TIME')
