"""What Redis does for the leases. Each script runs whole, by Redis's own clock.

An instance owns things for as long as its one lease lasts, so renewing costs the same for any number.
"""

KEYS = "qcade:leases", "qcade:instances", "qcade:owners", "qcade:births"

_COMMON = """
local leases, instances, owners, births = unpack(KEYS)
local me, clock = ARGV[1], redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local function is_alive(instance)
    return instance and tonumber(redis.call('ZSCORE', leases, instance) or 0) > now
end

local function other_owner(thing)
    local owner = redis.call('HGET', owners, thing)
    return owner ~= me and is_alive(owner) and redis.call('HGET', instances, owner)
end

-- When this Redis started or was emptied. It may have forgotten leases from before.
local function birth()
    local run = string.match(redis.call('INFO', 'server'), 'run_id:(%x+)')
    redis.call('HSETNX', births, run, now)
    return redis.call('HGET', births, run)
end
"""

RENEW = (
    _COMMON
    + """
local about, length, known_birth, released, held = unpack(ARGV, 2)
local born, lost = birth(), {}
for _, other in ipairs(redis.call('ZRANGEBYSCORE', leases, now, '+inf')) do
    if cjson.decode(redis.call('HGET', instances, other)).key ~= cjson.decode(about).key then
        return {'foreign'}
    end
end
if held == '' and (born ~= known_birth or not is_alive(me)) then return {'lapsed'} end

for _, thing in ipairs(cjson.decode(released)) do
    if redis.call('HGET', owners, thing) == me then redis.call('HDEL', owners, thing) end
end
for _, thing in ipairs(held == '' and {} or cjson.decode(held)) do
    if born ~= known_birth and not other_owner(thing) then redis.call('HSET', owners, thing, me) end
    if redis.call('HGET', owners, thing) ~= me then table.insert(lost, thing) end
end
redis.call('ZADD', leases, now + length, me)
redis.call('HSET', instances, me, about)

-- Forget those that have been gone for an hour.
for _, gone in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', now - 3600000)) do
    local owned = redis.call('HGETALL', owners)
    for i = 1, #owned, 2 do
        if owned[i + 1] == gone then redis.call('HDEL', owners, owned[i]) end
    end
    redis.call('ZREM', leases, gone)
    redis.call('HDEL', instances, gone)
end
return {'renewed', born, lost, redis.call('ZRANGEBYSCORE', leases, '-inf', now)}
"""
)

CLAIM = (
    _COMMON
    + """
local thing, quarantine = unpack(ARGV, 2)
local owner = other_owner(thing)
if owner then return {'taken', owner} end
if not is_alive(me) then return {'lapsed'} end
if now < birth() + quarantine then return {'later'} end
redis.call('HSET', owners, thing, me)
return {'yours'}
"""
)

OWNERS = (
    _COMMON
    + """
local found = {}
for i, thing in ipairs(cjson.decode(ARGV[2])) do found[i] = other_owner(thing) or '' end
return found
"""
)

OTHERS = (
    _COMMON
    + """
local found = {}
for _, other in ipairs(redis.call('ZRANGEBYSCORE', leases, now, '+inf')) do
    if other ~= me then table.insert(found, redis.call('HGET', instances, other)) end
end
return found
"""
)

LEAVE = _COMMON + "redis.call('ZADD', leases, 'XX', now - 1, me)"
