# shellcheck shell=bash
_ttt_admin() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    [[ $word == = ]] && word=
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    case $before in
    --db | backup | restore | salvage) compopt -o default ;;
    --port) ;;
    *) choices="backup restore check salvage --db --port --help --version" ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -F _ttt_admin ttt-admin
