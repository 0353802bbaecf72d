-- The twin of ../queens.crexx.
local Board = {}
Board.__index = Board

function Board.new(size)
  local rows, rising, falling = {}, {}, {}
  for i = 1, 2 * size do
    rows[i], rising[i], falling[i] = true, true, true
  end
  return setmetatable({ size = size, rows = rows, rising = rising, falling = falling }, Board)
end

function Board:solutions(column)
  if column > self.size then
    return 1
  end
  local count = 0
  for row = 1, self.size do
    if self:is_free(row, column) then
      self:mark(row, column, false)
      count = count + self:solutions(column + 1)
      self:mark(row, column, true)
    end
  end
  return count
end

function Board:is_free(row, column)
  return self.rows[row] and self.rising[row + column] and self.falling[row - column + self.size]
end

function Board:mark(row, column, free)
  self.rows[row] = free
  self.rising[row + column] = free
  self.falling[row - column + self.size] = free
end

local total = 0
for _ = 1, tonumber(arg[1]) do
  total = total + Board.new(8):solutions(1)
end
print(total)
