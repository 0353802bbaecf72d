n = 0
do 3
  do k = 1 for 4
    do 5; n = n + 1; end
    if k = 2 then leave
  end
end
say n /* expect: 30 */
