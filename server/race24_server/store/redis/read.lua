#!lua flags=no-writes
-- The entries of a room's log after a position, or false if the log ends there.

local room, log = KEYS[1], KEYS[2]
local version, batch = ARGV[1], ARGV[2]

local head = redis.call('HMGET', room, 'version', 'batch')
if (head[1] or '0') == version and (head[2] or '') == batch then
  return false
end
return redis.call('XRANGE', log, '(' .. version .. '-0', '+')
