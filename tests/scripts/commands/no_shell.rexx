address path 'echo $HOME * > f' /* expect: $HOME * > f */
address command 'printf [%s] a  "b  c" d\ e ''f"g'' ""'
say /* expect: [a][b  c][d e][f"g][] */
call lineout 'script', 'echo "script $1"'
call lineout 'script'
'chmod +x script'
address path './script ran' /* expect: script ran */
call value 'PATH', qualify('.'), 'ENVIRONMENT'
address path 'script found' /* expect: script found */
/* not emulated: QEMU does not tell posix_spawn() that a program could not be started */
