-- The twin of ../richards.crexx, with tasks and packets as tables.
local tasks = {}
local current
local queued, held = 0, 0

local function append(queue, packet)
  packet.link = nil
  if not queue then
    return packet
  end
  local last = queue
  while last.link do
    last = last.link
  end
  last.link = packet
  return queue
end

local function supply(task, count, target)
  for _ = 1, count do
    task.queue = append(task.queue, { target = target, is_work = not target, datum = 0, letters = {} })
  end
end

local function take()
  if not current.is_waiting then
    return nil
  end
  current.is_waiting = false
  local packet = current.queue
  current.queue = packet.link
  return packet
end

local function send(packet)
  local target = packet.target
  packet.target = current
  queued = queued + 1
  local was_empty = not target.queue
  target.queue = append(target.queue, packet)
  return was_empty and target.priority > current.priority and target or current
end

local function suspend()
  current.is_waiting = true
  return current
end

local function hold()
  held = held + 1
  current.is_held = true
  return current.lower
end

local function release(task)
  task.is_held = false
  return task.priority > current.priority and task or current
end

local function idler(count)
  local bits = 1
  return function()
    count = count - 1
    if count == 0 then
      return hold()
    end
    if bits % 2 == 0 then
      bits = bits // 2
      return release(tasks[5])
    end
    bits = (bits // 2) ~ 53256
    return release(tasks[6])
  end
end

local function worker()
  local handler_task, letter = 3, 0
  return function(packet)
    if not packet then
      return suspend()
    end
    handler_task = 7 - handler_task
    packet.target = tasks[handler_task]
    packet.datum = 1
    for index = 1, 4 do
      letter = letter % 26 + 1
      packet.letters[index] = letter
    end
    return send(packet)
  end
end

local function handler()
  local work, empties
  return function(packet)
    if packet and packet.is_work then
      work = append(work, packet)
    elseif packet then
      empties = append(empties, packet)
    end
    if not work then
      return suspend()
    end
    local first = work
    local index = first.datum
    if index > 4 then
      work = first.link
      return send(first)
    end
    if not empties then
      return suspend()
    end
    local empty = empties
    empties = empty.link
    empty.datum = first.letters[index]
    first.datum = index + 1
    return send(empty)
  end
end

local function device()
  local pending
  return function(packet)
    if packet then
      pending = packet
      return hold()
    end
    if not pending then
      return suspend()
    end
    local done = pending
    pending = nil
    return send(done)
  end
end

local jobs = { idler(tonumber(arg[1])), worker(), handler(), handler(), device(), device() }
for priority, job in ipairs(jobs) do
  tasks[priority] = {
    run = job,
    priority = priority,
    lower = tasks[priority - 1],
    is_waiting = priority > 1,
    is_held = false,
  }
end
supply(tasks[2], 2)
supply(tasks[3], 3, tasks[5])
supply(tasks[4], 3, tasks[6])

current = tasks[6]
while current do
  if current.is_waiting and not current.queue or current.is_held then
    current = current.lower
  else
    current = current.run(take())
  end
end
print(queued .. " " .. held)
