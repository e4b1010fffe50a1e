-- skirmish.ledger's strike, as a game that scripts its rules in Lua would have it.
local sizes = { 50, 25, 30, 15 }
local min = math.min

function duelist()
  return { lost = 0, mail = 60, boost = { 1.2, 1.6, 1.2, 1.2 }, guard = { 0, 0.4, 0.2, 0 } }
end

function flurry(one, foe)
  local sum, boost, guard = 0, one.boost, foe.guard
  for kind = 1, 4 do
    local size = sizes[kind] * boost[kind]
    if kind == 1 then
      size = size * 40 / (40 + foe.mail)
    end
    sum = sum + size * (1 - min(guard[kind], 0.9))
  end
  foe.lost = foe.lost + sum
end
