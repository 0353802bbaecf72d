/* An external routine for generated programs of both languages. It fails on trip 53. */
parse arg trip, number
if trip = 53 then return number + 'text'
return (trip * 7 + length(number)) // 11
