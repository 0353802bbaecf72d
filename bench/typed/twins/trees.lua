-- The twin of ../trees.crexx.
local function grow(depth, label)
  if depth == 0 then
    return { label = label }
  end
  return {
    label = label,
    left = grow(depth - 1, 2 * label),
    right = grow(depth - 1, 2 * label + 1),
  }
end

local function sum(tree)
  if not tree.left then
    return tree.label
  end
  return tree.label + sum(tree.left) + sum(tree.right)
end

local lasting = grow(12, 1)
local total = 0
for round = 1, tonumber(arg[1]) do
  total = total + sum(grow(10, round))
end
print(total + sum(lasting))
