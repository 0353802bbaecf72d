/* Commands, with each kind of redirection. */
return work()

work: procedure
  call desbuf
  signal on error
  signal on failure
  in.0 = 2
  in.1 = 'the first line'
  in.2 = 'the second line'
  call value 'GREETING', 'a value for the child', 'ENVIRONMENT'
  address system 'cat; echo "$GREETING"' with input stem in. output stream 'said.txt'
  address path 'cat' with input stream 'said.txt' output fifo '' error stem errors.
  address path 'cat' with input fifo '' output stem out.
  return out.0 out.1 out.3 errors.0 queued()

error:
failure:
  return 'failed' rc
