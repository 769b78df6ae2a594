#!lua
-- Adds one entry to a room's log, with all that goes with it, if the log ends where the caller
-- expects. The first line has Redis refuse the whole script when memory or the disk is full.
-- Returns an AppendResult of contract.py, plus those of the flags below that apply.

local STORED, CONFLICT, STALE, NOT_YOUR_TURN = 0, 1, 2, 3
local NEWS_IS_HELD, HAD_EXPIRED, MAY_BE_STORED = 4, 8, 16
local TURN_MS = 250

-- The channel is listed as a key, though no key has its name. While a slot moves, a cluster refuses
-- a script with a missing key. So this script never starts when only half of the room's keys are
-- here, which would make it fail after its first writes.
local room, log, records, scores, totals, channel = unpack(KEYS)
local keys = { room, log, records, scores, totals }

local call = cjson.decode(ARGV[1])
local events, snapshot = ARGV[2], ARGV[3]
local flags = 0

local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Most rooms live on one server, which need not hear its own news. Too few subscribers here means
-- that they are still on a primary that has become a replica, where the news reaches them too.
local function others_listen()
  return redis.call('PUBSUB', 'SHARDNUMSUB', channel)[2] ~= (call.listening and 1 or 0)
end

if call.replace then
  redis.call('DEL', unpack(keys))
end
local head = redis.call('HMGET', room, 'version', 'batch', 'expires_at', 'turn')

-- A server far from Redis would lose every race to append. So one that keeps losing asks for the
-- next turn, and the others stand back until it has had it.
local turn = head[4] and cjson.decode(head[4])
local my_turn = not turn or turn.server == call.server or turn.ends_at < now()
  or (call.waiting_since or math.huge) < turn.waiting_since
if tonumber(head[1] or 0) ~= call.version or (head[2] or '') ~= call.previous then
  if call.waiting_since and my_turn and head[1] then
    turn = { server = call.server, waiting_since = call.waiting_since, ends_at = now() + TURN_MS }
    redis.call('HSET', room, 'turn', cjson.encode(turn))
  end
  -- An earlier try may have stored this very entry. Its caller then still has the rest to do.
  if call.shred then
    local id = string.format('%d-0', call.version + 1)
    local entry = redis.call('XRANGE', log, id, id)[1]
    if not entry or entry[2][2] == call.batch then
      flags = MAY_BE_STORED
    end
  end
  if call.hold_news and head[2] == call.batch and others_listen() then
    flags = flags + NEWS_IS_HELD
  end
  return CONFLICT + flags
end
if call.batch and not my_turn then
  return NOT_YOUR_TURN
end
if call.not_after and now() > call.not_after then
  return STALE
end
if turn and (turn.server == call.server or turn.ends_at < now()) then
  redis.call('HDEL', room, 'turn')
end
if not call.batch then
  return STORED
end

local version = string.format('%d', call.version + 1)
-- XTRIM only marks entries as gone, and their bytes would stay in memory and in Redis's files.
if snapshot ~= '' and call.keep == 1 then
  redis.call('DEL', log)
end
redis.call('XADD', log, version .. '-0', 'batch', call.batch, 'previous', call.previous,
  'events', events)
redis.call('HSET', room, 'version', version, 'batch', call.batch)
if snapshot ~= '' then
  redis.call('HSET', room, 'snapshot', snapshot, 'snapshot_version', version,
    'snapshot_batch', call.batch)
  redis.call('XTRIM', log, 'MAXLEN', call.keep)
end

for i = 4, #ARGV, 2 do
  redis.call('HSET', records, ARGV[i], ARGV[i + 1])
end

local function write_board(key, board)
  if board.whole then
    redis.call('DEL', key)
  end
  for name, score in pairs(board.scores) do
    redis.call('ZADD', key, score, name)
  end
end
if call.scores then
  write_board(scores, call.scores)
end
if call.totals then
  write_board(totals, call.totals)
end

-- The keys have no time to live: Redis would drop them all at one start with a wrong date.
if call.expires_at == 0 then
  redis.call('DEL', unpack(keys))
  if head[3] and tonumber(head[3]) * 1000 <= now() then
    flags = HAD_EXPIRED
  end
elseif call.expires_at ~= tonumber(head[3] or 0) then
  redis.call('HSET', room, 'expires_at', string.format('%d', call.expires_at))
end

if others_listen() then
  -- Where there are replicas, the caller publishes the entry once they have it.
  if call.hold_news then
    return STORED + flags + NEWS_IS_HELD
  end
  -- The entry is stored, so a user who may not publish must not be told that it failed.
  redis.pcall('SPUBLISH', channel, table.concat({ version, call.batch, call.previous, events }, ' '))
end
return STORED + flags
