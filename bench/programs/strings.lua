-- Builds a caption of two names and a number, 1.5 million times.
local names, total = {"Sword", "Shield", "Potion", "Lantern"}, 0
for i = 0, 1500000 - 1 do
  local caption = "Found: " .. names[i % 4 + 1] .. " x" .. i
  total = total + #caption
end
print(total)
