#!lua flags=allow-oom
-- Adds to a caller's count in its present window. A full store goes on counting, so that it can
-- go on answering queries: these keys are small, and run out by themselves.
local total = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2], 'NX')
return {total, redis.call('PTTL', KEYS[1])}
