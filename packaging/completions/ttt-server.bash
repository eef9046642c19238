# shellcheck shell=bash
_ttt_server() {
    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} choices=
    [[ $word == = ]] && word=
    [[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]}
    case $flag in
    --sync) choices="normal full" ;;
    --log-level) choices="error warn info debug" ;;
    --tls-cert | --tls-key | --db)
        compopt -o default
        ;;
    *)
        choices="--port --public --bind --tls-port --tls-cert --tls-key --web-port --web-url
            --db --sync --keep-days --grace --idle --max-connections --max-per-address
            --max-held --exempt --trust-proxy --threads --no-chat --log-level --no-solve
            --https-port --help --members-only --no-forget --version"
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -F _ttt_server ttt-server
