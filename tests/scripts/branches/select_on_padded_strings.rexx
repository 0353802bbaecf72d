say kind('add') kind(' add') kind('sub   ') kind('ADD') kind('ad') /* expect: 1 1 2 0 0 */
say kind('multiplication') kind('  multiplication ') kind('multiplicatio') /* expect: 3 3 0 */
say kind('div') kind('') kind('     ') kind(5) /* expect: 4 5 5 0 */
say kind('a b') kind('a  b') kind('add'copies(' ', 20)) kind('add' || '00'x) /* expect: 6 0 1 0 */
exit
kind: procedure
  parse arg word
  select
    when word = 'add' then return 1
    when word = 'sub' then return 2
    when word = 'multiplication' then return 3
    when word = ' div ' then return 4
    when word = '' then return 5
    when word = 'a b' then return 6
    when word = 'add ' then return 'never'
    otherwise return 0
  end
