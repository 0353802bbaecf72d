# Completion of the regulus command for Bash. Where it offers nothing, Bash offers files.

_regulus_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$*" -- "$current")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
}

# Sets `command` to the subcommand before the cursor, or to "run" after a program or its code.
# Bash has made each "=" a word of its own.
_regulus_find_command() {
    local index word
    for ((index = 1; index < COMP_CWORD; index++)); do
        word=${COMP_WORDS[index]}
        case ${COMP_WORDS[index - 1]} in
        = | --fuel | --max-memory | --checkpoint) continue ;;
        esac
        case $word in
        check | compile | asm | disasm | link | debug | resume) command=$word ;;
        --?* | =) continue ;;
        *) command=run ;;
        esac
        return
    done
}

_regulus() {
    local current=$2 previous=$3 command=
    local commands='check compile asm disasm link debug resume'
    local resuming='--engine= --native= --rename= --fuel --max-memory --sandbox --checkpoint
        --counters --help'
    COMPREPLY=()
    _regulus_find_command
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    case $command:$previous:$current in
    run:* | debug:* | check:*) ;;
    *:--engine:*) _regulus_offer auto native threaded switch ;;
    *:--native:*) _regulus_offer help log=1 perf=1 ;;
    *:--fuel:* | *:--max-memory:* | *:--rename:*) compopt +o default 2>/dev/null ;;
    *:--checkpoint:*) ;;
    compile:*:-*) _regulus_offer -o -S ;;
    link:*:-*) _regulus_offer -o --exe ;;
    asm:*:-* | disasm:*:-*) _regulus_offer -o ;;
    resume:*:-*) _regulus_offer "$resuming" ;;
    :*:-*) _regulus_offer "$resuming" -e --profile --events --version ;;
    :*)
        _regulus_offer "$commands"
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
        ;;
    esac
}

complete -o default -F _regulus regulus
