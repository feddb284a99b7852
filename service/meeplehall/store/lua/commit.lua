#!lua
-- Stores a change to a game, all of it or none. Returns 0 if another change came first.
-- The first line makes Redis refuse the whole script, not a part of it, when memory is full.
local game, log, due, invite, receipt = unpack(KEYS, 1, 5)
local change, match, first_entry = cjson.decode(ARGV[1]), ARGV[2], ARGV[3]

-- Entries are unique, so this is our own call again, repeated because its answer was lost.
if redis.call('LINDEX', log, change.after_version) == first_entry then return 1 end

if (redis.call('HGET', game, 'revision') or '') ~= change.after_revision then return 0 end
if change.receipt and redis.call('EXISTS', receipt) == 1 then return 0 end
if change.after_version == 0 and not redis.call('SET', invite, change.game_id, 'NX') then
  return 0
end

redis.call('HSET', game, 'revision', change.revision, 'match', match)
redis.call('RPUSH', log, unpack(ARGV, 3))
if change.receipt then redis.call('SET', receipt, change.receipt, 'EX', change.receipt_seconds) end

local now = redis.call('TIME')[1]
for _, task in ipairs(change.tasks_done) do redis.call('ZREM', due, task) end
for _, task in ipairs(change.tasks_new) do redis.call('ZADD', due, now, task) end

-- The remaining keys are inboxes: first of the players now awaited, then of those no longer.
for place = 6, #KEYS do
  if place - 5 <= change.awaited then
    redis.call('HSET', KEYS[place], change.game_id, change.revision)
  else
    redis.call('HDEL', KEYS[place], change.game_id)
  end
end

redis.call('PUBLISH', change.channel, change.topics)
return 1
