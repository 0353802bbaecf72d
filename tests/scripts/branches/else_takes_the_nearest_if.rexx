do a = 0 to 1
  do b = 0 to 1
    s = 'none'
    if a then if b then s = 'both'; else s = 'first'
    say a b s
  end
end
/* expect: 0 0 none */
/* expect: 0 1 none */
/* expect: 1 0 first */
/* expect: 1 1 both */
