/* EXECIO, the data stack and named queues. */
return work()

work: procedure
  'EXECIO 0 DISKR data.txt (FINIS'
  call rxqueue 'Set', 'SESSION'
  'DELSTACK'
  'DELSTACK'
  signal on error
  do n = 1 to 8
    out.n = 'record number' n
  end
  'EXECIO 8 DISKW data.txt (STEM out. FINIS'
  'EXECIO 1 DISKRU data.txt 3'
  parse pull record
  push record 'has grown'
  'EXECIO 1 DISKW data.txt (FINIS'
  'NEWSTACK'
  'EXECIO * DISKR data.txt (LIFO FINIS'
  parse pull last
  count = queued()
  'DELSTACK'
  'EXECIO * DISKR data.txt (STEM in. FINIS'
  call rxqueue 'Set', 'a second queue'
  call desbuf
  call makebuf
  queue in.3
  parse pull third
  return count last in.0 third in.4

error:
  return 'failed' rc
