# shellcheck shell=bash
_ttt_admin() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    [[ $word == = ]] && word=
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    case $before in
    --format) choices="csv json sgf" ;;
    --db | --file | backup | restore | salvage) compopt -o default ;;
    --port | --tournament) ;;
    *) choices="backup restore check salvage export members players games tournaments bans status tournament begin add rekey forget standings who kick mute ban unban rename close announce set
            --db --port --name-column --id-column --dry-run --with-ids --excel --help --file --format --tournament
            --version" ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -F _ttt_admin ttt-admin
