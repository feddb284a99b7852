#!lua
-- Returns tasks that were last issued too long ago, and notes that they are issued now, so that
-- of several sweepers only one gets each.
local due, patience, most = KEYS[1], ARGV[1], ARGV[2]
local now = redis.call('TIME')[1]
local tasks = redis.call('ZRANGE', due, '-inf', now - patience, 'BYSCORE', 'LIMIT', 0, most)
for _, task in ipairs(tasks) do redis.call('ZADD', due, now, task) end
return tasks
