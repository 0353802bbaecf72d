-- The twin of ../towers.crexx.
local Peg = {}
Peg.__index = Peg

function Peg.new()
  return setmetatable({ disks = {}, height = 0 }, Peg)
end

function Peg:push(disk)
  local height = self.height
  if height > 0 and self.disks[height] < disk then
    error("a disk is on a smaller one")
  end
  self.height = height + 1
  self.disks[height + 1] = disk
end

function Peg:pop()
  local height = self.height
  self.height = height - 1
  return self.disks[height]
end

local function move(count, source, target, spare)
  if count == 0 then
    return 0
  end
  local moves = move(count - 1, source, spare, target)
  target:push(source:pop())
  return moves + 1 + move(count - 1, spare, target, source)
end

local total = 0
for _ = 1, tonumber(arg[1]) do
  local left, middle, right = Peg.new(), Peg.new(), Peg.new()
  for disk = 13, 1, -1 do
    left:push(disk)
  end
  total = total + move(13, left, right, middle)
  total = total + right:pop()
end
print(total)
