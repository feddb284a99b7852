#!lua flags=no-writes
-- For each game, given as its key and its log's: its revision, and its log from the place in ARGV.
local found = {}
for game, place in ipairs(ARGV) do
  local revision = redis.call('HGET', KEYS[2 * game - 1], 'revision') or ''
  found[game] = {revision, redis.call('LRANGE', KEYS[2 * game], place, -1)}
end
return found
