# Completion of the regulus command for fish.

set -l first complete -c regulus -n __fish_use_subcommand
set -l resuming complete -c regulus -n '__fish_use_subcommand; or __fish_seen_subcommand_from resume'

$first -a check -d 'Report errors and likely mistakes'
$first -a compile -d 'Save a module'
$first -a asm -d 'Turn assembly into a module'
$first -a disasm -d 'Show a module as assembly'
$first -a link -d 'Join modules, or make an executable'
$first -a debug -d 'Run under the debugger'
$first -a resume -d 'Go on from a checkpoint'

$first -s e -x -d 'Run this code'
$first -l profile -d 'Show where the time went'
$first -l events -d 'Show the last events of the engine'
$first -l help -d 'Show a summary'
$first -l version -d 'Show the version'

$resuming -l engine -f -a 'auto native threaded switch' -d 'Choose the engine'
$resuming -l native -f -a 'help log=1 perf=1' -d 'Tune native code'
$resuming -l rename -f -d 'Rename float stack regions of this many instructions'
$resuming -l fuel -x -d 'Stop after this many units of work'
$resuming -l max-memory -x -d 'Stop at this many bytes'
$resuming -l sandbox -d 'Allow no files, commands, environment, clock or native libraries'
$resuming -l checkpoint -r -d 'On SIGTERM, save the running program and stop'
$resuming -l counters -d 'Show the work that was done'

complete -c regulus -n '__fish_seen_subcommand_from compile asm disasm link' -s o -r -d 'Write to this file'
complete -c regulus -n '__fish_seen_subcommand_from compile' -s S -d 'Write assembly'
complete -c regulus -n '__fish_seen_subcommand_from link' -l exe -d 'Make an executable'
