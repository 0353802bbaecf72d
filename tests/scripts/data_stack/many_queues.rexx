do i = 1 to 3000
  call rxqueue 'Set', 'queue number' i
  queue i
end
wrong = 0
do i = 1 to 3000 by 2
  wrong = wrong + rxqueue('Delete', 'queue number' i)
end
do i = 1 to 3000
  call rxqueue 'Set', 'queue number' i
  if i // 2 then wrong = wrong + queued()
  else do; pull line; wrong = wrong + (line \= i); end
end
say wrong /* expect: 0 */
