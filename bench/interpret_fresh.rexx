/* INTERPRET of strings never seen before: a search for sums that make a target. */
operators = '+-*'
hits = 0
checksum = 0
do a = 1 to 55
  do b = 1 to 55
    do c = 1 to 12
      do choice = 0 to 8
        first = substr(operators, choice // 3 + 1, 1)
        second = substr(operators, choice % 3 + 1, 1)
        interpret 'answer = ('a first b')' second c'; if answer = 24 then hits = hits + 1'
        checksum = (checksum * 31 + answer) // 1000003
      end
    end
  end
end
say hits checksum
