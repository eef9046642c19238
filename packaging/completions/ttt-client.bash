# shellcheck shell=bash
_ttt_client() {
    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} choices=
    [[ $word == = ]] && word=
    [[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]}
    case $flag in
    --computer) choices="easy medium best 1 2 3 4 5 6 7 8" ;;
    --size) choices="3 4 5 6 7 8 9" ;;
    --k) choices="3 4 5 6 7 8 9" ;;
    --format) choices="report line json" ;;
    --first) choices="me them random" ;;
    --tls-ca)
        compopt -o default
        ;;
    *)
        choices="--invite --join --computer --local --resume --watch --replay --list --name
            --history --key --guest --rated --size --k --clock --first --plain --host
            --port --tls --no-tls --same-server --tls-ca --state --margin --solve --seconds --from --seed --trace --bot --rules --last --help
            --move-ms --rounds --all --format --enter --standings --proof --table-mb
            --threads --version"
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -F _ttt_client ttt-client
