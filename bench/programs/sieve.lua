-- Counts the primes below 100,000, 150 times.
local size, composite, total = 100000, {}, 0
for _ = 1, 150 do
  for i = 1, size do composite[i] = false end
  for i = 2, size - 1 do
    if not composite[i] then
      total = total + 1
      for j = i * 2, size - 1, i do composite[j] = true end
    end
  end
end
print(total)
