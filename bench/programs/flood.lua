-- Finds the distance to each cell of a 128 x 128 map with walls, 200 times.
local side, wall, distance, queue, total = 128, {}, {}, {}, 0
local steps = {-1, 1, -side, side}
for i = 1, side * side do wall[i] = i % side == 0 or i % 11 == 3 or i < side or i >= side * (side - 1) end
for _ = 1, 200 do
  for i = 1, side * side do distance[i] = 0 end
  local head, tail = 1, 1
  queue[1], distance[side + 1] = side + 1, 1
  while head <= tail do
    local cell = queue[head]
    local reach = distance[cell] + 1
    head = head + 1
    total = total + reach
    for i = 1, 4 do
      local next = cell + steps[i]
      if not wall[next] and distance[next] == 0 then
        distance[next] = reach
        tail = tail + 1
        queue[tail] = next
      end
    end
  end
end
print(total)
