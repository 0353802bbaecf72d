interpret 'do 2; call churn; say "a constant in the outer text"; end'
/* expect: a constant in the outer text */
/* expect: a constant in the outer text */
exit
churn: do i = 1 to 3000; interpret 'x =' i; end; return
