#!lua
-- Makes all of a transaction's writes if all that it expects still holds; else returns 0.
-- The first line makes Redis refuse the whole script, not a part of it, when memory is full.
--
-- Each key after the second has a command in ARGV: its name, how many values follow, and those
-- values. The expectations come first, and each has the answer that it expects as its last value.
local marker, journal = KEYS[1], KEYS[2]
local expectations, channel, topics = tonumber(ARGV[1]), ARGV[2], ARGV[3]

local function run()
  local is_backing_up, at = redis.call('EXISTS', journal) == 1, 4
  for place = 3, #KEYS do
    local key, name, first, last = KEYS[place], ARGV[at], at + 2, at + 1 + ARGV[at + 1]
    if place - 2 > expectations then
      redis.call(name, key, unpack(ARGV, first, last))
      if is_backing_up then redis.call('SADD', journal, key) end
    elseif tostring(redis.call(name, key, unpack(ARGV, first, last - 1)) or '') ~= ARGV[last] then
      return false
    end
    at = last + 1
  end
  if topics ~= '' then redis.call('PUBLISH', channel, topics) end
  return true
end

-- If the marker is there, this is our own call again, repeated because its answer was lost.
if redis.call('EXISTS', marker) == 0 and not run() then return 0 end
redis.call('SET', marker, '', 'EX', 30)
return 1
