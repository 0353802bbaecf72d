-- The twin of ../permute.crexx.
local function swap(items, i, j)
  items[i], items[j] = items[j], items[i]
end

local function permute(items, count)
  if count == 1 then
    return items[1]
  end
  local total = 0
  for i = count, 1, -1 do
    swap(items, i, count)
    total = total + permute(items, count - 1)
    swap(items, i, count)
  end
  return total
end

local items = {}
local total = 0
for round = 1, tonumber(arg[1]) do
  for i = 1, 7 do
    items[i] = i + round
  end
  total = total + permute(items, 7)
end
print(total)
