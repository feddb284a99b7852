#!lua
-- Stores a new player and its token. A bot account is also added to its owner's, unless the
-- owner has the most that are allowed; then this returns 0.
local player, token, owners_bots = KEYS[1], KEYS[2], KEYS[3]
local id, profile, token_digest, most_bots = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])

if redis.call('EXISTS', player) == 1 then return 1 end
if owners_bots then
  if most_bots and redis.call('LLEN', owners_bots) >= most_bots then return 0 end
  redis.call('RPUSH', owners_bots, id)
end
redis.call('HSET', player, 'profile', profile, 'token', token_digest)
redis.call('SET', token, id)
return 1
