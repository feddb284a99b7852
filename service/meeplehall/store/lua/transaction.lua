#!lua
-- Runs a batch of transactions. Each makes all of its writes if all that it expects still holds,
-- and answers 1, or else 0. The first line makes Redis refuse the whole script, not a part of it,
-- when memory is full.
--
-- After the first two ARGV, each transaction has: how many expectations, how many writes, how many
-- ARGV those take, its topics, and then the commands. A command is its name, how many values
-- follow, and those values; its key is the next of KEYS. An expectation's last value is its answer.
local KEYS, ARGV, call, unpack = KEYS, ARGV, redis.call, unpack
local marker, journal, channel, signature = KEYS[1], KEYS[2], ARGV[1], ARGV[2]

-- If the marker is there, this is our own call again, repeated because its answer was lost.
local earlier = call('GET', marker)
if earlier then return cjson.decode(earlier) end
local is_backing_up = call('EXISTS', journal) == 1

local function run(first_key, expectations, writes, at)
  for place = 0, expectations + writes - 1 do
    local key, name, first, last = KEYS[first_key + place], ARGV[at], at + 2, at + 1 + ARGV[at + 1]
    if place >= expectations then
      call(name, key, unpack(ARGV, first, last))
      if is_backing_up then call('SADD', journal, key) end
    elseif tostring(call(name, key, unpack(ARGV, first, last - 1)) or '') ~= ARGV[last] then
      return 0
    end
    at = last + 1
  end
  return 1
end

local answers, topics, key, at = {}, {signature}, 3, 3
while ARGV[at] do
  local expectations, writes = tonumber(ARGV[at]), tonumber(ARGV[at + 1])
  local _, answer = pcall(run, key, expectations, writes, at + 4)  -- An error fails no other.
  answers[#answers + 1] = type(answer) == 'table' and answer.err or answer
  if answer ~= 0 and ARGV[at + 3] ~= '' then topics[#topics + 1] = ARGV[at + 3] end
  key, at = key + expectations + writes, at + 4 + ARGV[at + 2]
end
if #topics > 1 then call('PUBLISH', channel, table.concat(topics, ' ')) end
call('SET', marker, cjson.encode(answers), 'EX', 30)
return answers
