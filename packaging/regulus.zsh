#compdef regulus

local context state state_descr line
local -A opt_args
local output='-o[write to this file]:output:_files'
local -a commands=(
    'check:report errors and likely mistakes'
    'compile:save a module'
    'asm:turn assembly into a module'
    'disasm:show a module as assembly'
    'link:join modules, or make an executable'
    'debug:run under the debugger'
    'resume:go on from a checkpoint'
)
local -a resuming=(
    '--engine=-[choose the engine]:engine:(auto native threaded switch)'
    '--native=-[tune native code]:tunables:(help log=1 perf=1)'
    '--rename=-[rename float stack regions of this many instructions]:count: '
    '--fuel=[stop after this many units of work]:units: '
    '--max-memory=[stop at this many bytes]:size: '
    '--sandbox[allow no files, commands, environment, clock or native libraries]'
    '--checkpoint=[on SIGTERM, save the running program and stop]:file:_files'
    '--counters[show the work that was done]'
)

_arguments -A '-*' $resuming \
    '(1)-e[run this code]:code: ' \
    '--profile=-[show where the time went]::file:_files' \
    '--events[show the last events of the engine]' \
    '(- : *)--help[show a summary]' \
    '(- : *)--version[show the version]' \
    '1: :->first' '*:: :->rest' && return

case $state:$line[1] in
first:*) _alternative 'commands:command:(($commands:q))' 'files:program:_files' ;;
rest:compile) _arguments $output '-S[write assembly]' '1:file:_files' ;;
rest:asm | rest:disasm) _arguments $output '1:file:_files' ;;
rest:link) _arguments $output '--exe[make an executable]' '*:file:_files' ;;
rest:resume) _arguments $resuming '1:checkpoint:_files' ;;
rest:*) _files ;;
esac
