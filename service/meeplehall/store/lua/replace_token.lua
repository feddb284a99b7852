#!lua
-- Ends a player's token, and gives it the new one if there is one. Returns 0 if the old token
-- is no longer the player's.
local player, old_token, new_token = KEYS[1], KEYS[2], KEYS[3]
local id, old_digest, new_digest, channel = ARGV[1], ARGV[2], ARGV[3], ARGV[4]

if redis.call('HGET', player, 'token') ~= old_digest then return 0 end
redis.call('DEL', old_token)
redis.call('HSET', player, 'token', new_digest)
if new_digest ~= '' then redis.call('SET', new_token, id) end
redis.call('PUBLISH', channel, old_digest)
return 1
