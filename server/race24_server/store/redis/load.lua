#!lua flags=no-writes
-- A room as of one moment: its snapshot, the entries since, and its records if they are wanted.

local room, log, records = KEYS[1], KEYS[2], KEYS[3]
local with_records = ARGV[1] == '1'

local head = redis.call('HMGET', room, 'snapshot', 'snapshot_version', 'snapshot_batch', 'expires_at')
if not head[1] then
  return false
end
local entries = redis.call('XRANGE', log, '(' .. head[2] .. '-0', '+')
return { head, entries, with_records and redis.call('HGETALL', records) or {} }
