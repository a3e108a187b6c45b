# shellcheck shell=bash
# Completion for marbler. It asks the program, so it is never out of date.

_marbler() {
    local marbler=$1 word=$2 before=$3 command=${COMP_WORDS[1]} choices
    if [ "$COMP_CWORD" = 1 ]; then
        choices="$("$marbler" --help | awk '/^  [a-z]/ {print $1}') --help --version"
    elif [ "$COMP_CWORD" = 2 ] && [ "$command" = bake ]; then
        choices='height displacement noise2d light tracks'
    elif [[ $word == -* ]]; then
        choices=$("$marbler" "$command" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
    else
        case $before in
        --set | --vary)
            choices=$("$marbler" params | awk '/^[a-z]/ {print $1 "="}')
            compopt -o nospace 2>/dev/null
            ;;
        --quality) choices='draft normal exact' ;;
        --pass) choices='beauty reflection interior floor glow background mask depth normal volume all masks' ;;
        --isa) choices='baseline avx2 avx512' ;;
        --progress) choices='bar lines json none' ;;
        -* | =) return ;;
        *)
            choices=$("$marbler" scenes | awk '{print $1}')
            compopt -o filenames 2>/dev/null
            mapfile -t COMPREPLY < <(compgen -f -- "$word")
            ;;
        esac
    fi
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _marbler marbler
