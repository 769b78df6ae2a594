#!lua flags=allow-oom
-- Publishes on a subscriber's own channel, and returns how many heard it. A replica would take a
-- bare SPUBLISH, and so hide that it is one. It refuses this script, or names the primary.

return redis.call('SPUBLISH', KEYS[1], '')
