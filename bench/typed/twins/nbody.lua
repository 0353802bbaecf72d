-- The twin of ../nbody.crexx.
local sqrt = math.sqrt

local function body(x, y, z, vx, vy, vz, suns)
  return { x = x, y = y, z = z, vx = vx, vy = vy, vz = vz, mass = suns * 39.478418 }
end

local function advance(bodies, dt)
  local count = #bodies
  for i = 1, count do
    local a = bodies[i]
    for j = i + 1, count do
      local b = bodies[j]
      local dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
      local square = dx * dx + dy * dy + dz * dz
      local scale = dt / (square * sqrt(square))
      local pull = b.mass * scale
      a.vx = a.vx - dx * pull
      a.vy = a.vy - dy * pull
      a.vz = a.vz - dz * pull
      pull = a.mass * scale
      b.vx = b.vx + dx * pull
      b.vy = b.vy + dy * pull
      b.vz = b.vz + dz * pull
    end
  end
  for i = 1, count do
    local a = bodies[i]
    a.x = a.x + dt * a.vx
    a.y = a.y + dt * a.vy
    a.z = a.z + dt * a.vz
  end
end

local bodies = {
  body(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0),
  body(4.841431, -1.160320, -0.103622, 0.606326, 2.811987, -0.025218, 0.000954792),
  body(8.343367, 4.124799, -0.403523, -1.010774, 1.825662, 0.008416, 0.000285886),
  body(12.894370, -15.111151, -0.223308, 1.082791, 0.868713, -0.010833, 0.000043662),
  body(15.379697, -25.919315, 0.179259, 0.979091, 0.594699, -0.034756, 0.000051514),
}
for _ = 1, tonumber(arg[1]) do
  advance(bodies, 0.01)
end
local sum = 0.0
for _, a in ipairs(bodies) do
  sum = sum + a.x * a.x + a.y * a.y + a.z * a.z
end
print(math.floor(sum * 1000.0))
