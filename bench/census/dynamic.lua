-- The twin of dynamic.rga. Its keys start at one, which keeps them all in the table's array part.
local all = {
  function() return 1 end,
  function() return 2 end,
  function() return 3 end,
  function() return 4 end,
  function() return 5 end,
  function() return 6 end,
  function() return 7 end,
  function() return 8 end,
}
local sum = 0
for i = 1, tonumber(arg[1]) do
  sum = sum + all[(i & 7) + 1]()
end
print(sum)
