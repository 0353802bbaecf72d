interpret 'numeric digits 4; signal on novalue; address other'
say digits() address() /* expect: 4 OTHER */
call inner; say digits() /* expect: 4 */
say missing
inner: interpret 'numeric digits 20'; return
novalue: say 'trapped' /* expect: trapped */
