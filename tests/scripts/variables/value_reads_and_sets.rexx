a = 'old'
say value('a') value('A', 'new') a /* expect: old old new */
say value('unset') value('12') value('fresh', 1) fresh /* expect: UNSET 12 FRESH 1 */
i = 'k'; call value 's.i', 'element'; say s.i value('s.i') /* expect: element element */
call value 's.', 'default'; say s.i value('s.') /* expect: default default */
say value('t.i.2') /* expect: T.k.2 */
