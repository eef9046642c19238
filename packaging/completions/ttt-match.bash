# shellcheck shell=bash
_ttt_match() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    [[ $word == = ]] && word=
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    case $before in
    --rules) choices="standard ultimate" ;;
    --kind) choices="line codingame gomocup" ;;
    --format) choices="table csv json" ;;
    *) [[ $word == -* ]] && choices="--size --k --rules --rounds --opening --seed --move-ms --start-ms
            --think-ms --against --sprt --with --no-sandbox --kind --jobs --format --out --db --help --version" ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _ttt_match ttt-match
