-- The twin of ../fibonacci.crexx.
local function fibonacci(n)
  if n < 2 then
    return n
  end
  return fibonacci(n - 1) + fibonacci(n - 2)
end

local total = 0
for round = 1, tonumber(arg[1]) do
  total = total + fibonacci(20 + round % 2)
end
print(total)
