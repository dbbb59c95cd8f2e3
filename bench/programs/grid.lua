-- Mixes each cell of a 128 x 128 grid with its four neighbours, 600 times.
local side, grid, total = 128, {}, 0
for y = 1, side do
  grid[y] = {}
  for x = 1, side do grid[y][x] = 0 end
end
for _ = 1, 600 do
  for y = 2, side - 1 do
    local above, row, below = grid[y - 1], grid[y], grid[y + 1]
    for x = 2, side - 1 do
      local value = (x - 1 + above[x] + below[x] + row[x - 1] + row[x + 1]) % 251
      row[x] = value
      total = total + value
    end
  end
end
print(total)
