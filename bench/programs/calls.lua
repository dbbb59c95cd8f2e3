-- Calls a small helper 6 million times.
local function damage(attack, defence)
  local result = attack * 3 - defence
  if result < 1 then result = 1 end
  return result
end

local total = 0
for i = 0, 6000000 - 1 do total = total + damage(i % 50, 40) end
print(total)
