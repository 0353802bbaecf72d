say compress(' why  not ') compress('++12-34-+', '+-') '['compress('')']' /* expect: whynot 1234 [] */
say '['trim(' abc  ')']' '['trim('  ')']' (trim('12 ') == 12) /* expect: [ abc] [] 1 */
say hash('1') hash('abc') hash('') /* expect: 49 38 0 */
first = randu(45)
say (first = randu(45)) (first = randu()) (first >= 0 & first < 1) /* expect: 1 0 1 */
numeric digits 30
say length(randu()) /* expect: 32 */
