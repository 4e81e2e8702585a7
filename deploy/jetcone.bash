# Bash completion for jetcone. It asks --help, so it knows every command and flag.
# shellcheck shell=bash

# Usage: _jetcone_values JETCONE COMMAND PREVIOUS_WORD
_jetcone_values() {
    case "$2 $3" in
    "tree tree") echo build route ;;
    "export --format") echo jsonl csv spansh edlrr ;;
    *--format) echo table json csv ;;
    *--objective) echo jumps time fuel ;;
    *--effort) echo quick normal thorough ;;
    *--algorithm) echo auto exact bfs astar greedy bidirectional ;;
    *--seed) echo systems galaxy ;;
    *--refuel) echo needed always ;;
    *--injections) echo never when-needed ;;
    *--ship | "ship ship") "$1" ship | cut -d' ' -f1 ;;
    esac
}

_jetcone() {
    local command=${COMP_WORDS[1]} choices
    if [ "$COMP_CWORD" = 1 ] || [ "$command" = help ]; then
        choices="$("$1" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p') --help --version"
    elif [[ $2 == -* ]]; then
        choices=$("$1" help "$command" 2>/dev/null | sed -n 's/^  \(--[a-z0-9-]\+\).*/\1/p')
    else
        choices=$(_jetcone_values "$1" "$command" "$3")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$2")
}

complete -o default -F _jetcone jetcone
