say digits() fuzz() form() /* expect: 9 0 SCIENTIFIC */
numeric digits 4 * 5; numeric fuzz '2.0'; numeric form engineering
say digits() fuzz() form() /* expect: 20 2 ENGINEERING */
numeric fuzz; numeric digits; numeric form
say digits() fuzz() form() /* expect: 9 0 SCIENTIFIC */
numeric form value 'eng'; say form() /* expect: ENGINEERING */
numeric form ('S'); say form() /* expect: SCIENTIFIC */
