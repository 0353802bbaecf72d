a = 1000000001; b = 1000000002
if a = b then say 'equal at nine' /* expect: equal at nine */
if a < 1000000002 then say 'never'
if 1000000001 = 1000000002 then say 'constants too' /* expect: constants too */
if a == b then say 'never'
numeric digits 10
if a < b then say 'less at ten' /* expect: less at ten */
if 1000000001 = 1000000002 then say 'never'
numeric fuzz 1
if a = b then say 'equal with fuzz' /* expect: equal with fuzz */
do while a < b; say 'never'; leave; end
