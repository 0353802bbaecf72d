-- The twin of floor.rga.
local count = tonumber(arg[1])
for _ = 1, count do
end
print(count)
