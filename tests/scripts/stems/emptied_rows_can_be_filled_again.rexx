q.1.1 = 'a'; q.1.2 = 'b'; q.2.1.1 = 'c'
drop q.1.1; say q.1.1 q.1.2 /* expect: Q.1.1 b */
drop q.1.2 q.2.1.1; say q.1.2 q.2.1.1 /* expect: Q.1.2 Q.2.1.1 */
q.1.2 = 'd'; q.2.1.3 = 'e'; say q.1.2 q.2.1.3 /* expect: d e */
