say '['putenv('REGULUS_TEST=a=b')']' getenv('REGULUS_TEST') /* expect: [] a=b */
'echo ${REGULUS_TEST-unset}' /* expect: a=b */
say putenv('REGULUS_TEST=') '['getenv('REGULUS_TEST')']' /* expect: a=b [] */
'echo ${REGULUS_TEST-unset}' /* expect: unset */
call putenv 'HOME=/somewhere'
say SysHomeDirectory() SysSystemDirectory() /* expect: /somewhere /etc */
