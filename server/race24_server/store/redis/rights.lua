#!lua flags=no-writes
-- The commands that this user may not run: those that rooms need, those that news needs, and those
-- that rewrite Redis's files. An append that met one of the first would stop halfway.

local key, channel = KEYS[1], ARGV[1]

local function forbidden(commands)
  local names = {}
  for _, command in ipairs(commands) do
    -- Asking about a command that has been renamed is an error.
    local exists, is_allowed = pcall(redis.acl_check_cmd, unpack(command))
    if not (exists and is_allowed) then
      table.insert(names, command[1])
    end
  end
  return names
end

return {
  forbidden({
    { 'TIME' }, { 'SCAN', '0' }, { 'PUBSUB', 'SHARDNUMSUB', channel },
    { 'GET', key }, { 'SET', key, '' }, { 'DEL', key }, { 'EXISTS', key }, { 'PERSIST', key },
    { 'HGET', key, '' }, { 'HMGET', key, '' }, { 'HGETALL', key },
    { 'HSET', key, '', '' }, { 'HDEL', key, '' },
    { 'XADD', key, '*', '', '' }, { 'XRANGE', key, '-', '+' }, { 'XTRIM', key, 'MAXLEN', '1' },
    { 'ZADD', key, '0', '' }, { 'ZRANGE', key, '0', '0' },
  }),
  forbidden({ { 'SPUBLISH', channel, '' }, { 'SSUBSCRIBE', channel }, { 'SUNSUBSCRIBE', channel } }),
  forbidden({ { 'BGREWRITEAOF' }, { 'BGSAVE' } }),
}
