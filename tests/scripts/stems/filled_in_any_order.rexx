do i = 3000 to 1 by -1; down.i = i; end
do i = 1 to 3000; j = i * 1237 // 3001; scattered.j = j; end
far.2000 = 2000; far.1000000 = 'far'
do i = 1 to 3000; if i \= 2000 then far.i = i; end
do i = -1500 to 1500; signed.i = i; end
sum = 0
do i = 1 to 3000; j = i - 1500; sum = sum + down.i + scattered.i + far.i + signed.j; end
say sum far.1000000 far.3001 down.0 /* expect: 13506000 far FAR.3001 DOWN.0 */
