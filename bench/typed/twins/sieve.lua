-- The twin of ../sieve.crexx.
local function count_primes(limit)
  local is_prime = {}
  for n = 1, limit do
    is_prime[n] = true
  end
  local count = 0
  for n = 2, limit do
    if is_prime[n] then
      count = count + 1
      for multiple = n + n, limit, n do
        is_prime[multiple] = false
      end
    end
  end
  return count
end

local total = 0
for round = 1, tonumber(arg[1]) do
  total = total + count_primes(5000 + round % 10)
end
print(total)
