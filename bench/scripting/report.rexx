/* Totals by status and by host, for the log that is named or on standard input. */
parse arg log
numeric digits 15
hits. = 0; sent. = 0; statuses = ''; hosts = 0
do while lines(log) > 0
  parse value linein(log) with host moment method path status size
  if status == '' then iterate
  if hits.status = 0 then statuses = statuses status
  hits.status = hits.status + 1
  if sent.host = 0 then do
    hosts = hosts + 1
    name.hosts = host
  end
  sent.host = sent.host + size
end
do while statuses \= ''
  parse var statuses status statuses
  say status hits.status
end
do n = 1 to hosts
  host = name.n
  say host sent.host
end
