seen. = 0
do 2000
    face = random(1, 6)
    seen.face = 1
    wide = random()
    low = random(2)
    if face < 1 | face > 6 | wide > 999 | low > 2 then say 'out of range'
end
say seen.1 seen.2 seen.3 seen.4 seen.5 seen.6 /* expect: 1 1 1 1 1 1 */
say random(7, 7) random(0) /* expect: 7 0 */
say random(500000, 600000) >= 500000 /* expect: 1 */
