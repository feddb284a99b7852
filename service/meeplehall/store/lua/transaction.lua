#!lua
-- Makes all of a transaction's writes if all that it expects still holds; else returns 0.
-- The first line makes Redis refuse the whole script, not a part of it, when memory is full.
--
-- Each key after the first has a command in ARGV: its name, how many values follow, and those
-- values. The expectations come first, and each has the answer that it expects as its last value.
local marker, expectations, channel, topics = KEYS[1], tonumber(ARGV[1]), ARGV[2], ARGV[3]

-- This is our own call again, repeated because its answer was lost.
if redis.call('EXISTS', marker) == 1 then return 1 end

local at = 4
for place = 2, #KEYS do
  local name, first, last = ARGV[at], at + 2, at + 1 + ARGV[at + 1]
  if place - 1 > expectations then
    redis.call(name, KEYS[place], unpack(ARGV, first, last))
  elseif tostring(redis.call(name, KEYS[place], unpack(ARGV, first, last - 1)) or '') ~= ARGV[last] then
    return 0
  end
  at = last + 1
end

redis.call('SET', marker, '', 'EX', 30)
if topics ~= '' then redis.call('PUBLISH', channel, topics) end
return 1
