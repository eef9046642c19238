# Makes a program's shell completions from its --help, which comes from its table of flags.
#
# PROGRAM --help | awk -v shell=bash -v program=PROGRAM -f completions.awk     (or zsh, or fish)

function add_help(text) {
    sub(/^ +/, "", text)
    gsub(/[][\\"'`$]/, "", text)
    helps[count] = text
}

/^  --/ {
    names[++count] = $1
    sub(/\[.*/, "", names[count])
    values[count] = $0 ~ /^  --[a-z-]+ [^ ]/ ? $2 : ""
    text = $0
    sub(/^  --[^ ]+( [^ ]+)?/, "", text)
    add_help(text)
    next
}

count && /^   / { add_help($0) }

# Above the flags, a list of verbs has lines such as "  kick, mute, ban TARGET".
!count && /^  [a-z]+[ ,]/ {
    for (i = 1; i == 1 || $(i - 1) ~ /,$/; i++) verbs = verbs " " $i
    gsub(/,/, "", verbs)
}

END {
    if (shell == "zsh") print "#compdef " program "\n\n_arguments \\"
    for (i = 1; i <= count; i++) {
        choices = values[i] ~ /\|/ ? values[i] : ""
        gsub(/\|/, " ", choices)
        if (shell == "zsh")
            printf "  \"%s%s[%s]%s\" \\\n", names[i], values[i] ? "=" : "", helps[i],
                choices ? ":value:(" choices ")" : values[i] ? ":value:_files" : ""
        if (shell == "fish")
            printf "complete -c %s -l %s%s -d \"%s\"\n", program, substr(names[i], 3),
                choices ? " -x -a \"" choices "\"" : values[i] ? " -r" : "", helps[i]
        flags = flags " " names[i]
        if (values[i]) cases = cases "    " names[i] ") choices=\"" choices "\" ;;\n"
    }
    if (shell == "zsh") print (verbs ? "  \"1:verb:(" verbs ")\"" : ""), "\"*:word:_files\""
    if (shell == "fish" && verbs) print "complete -c " program " -n __fish_use_subcommand -a \"" verbs "\""
    if (shell != "bash") exit
    print "_" program "() {"
    print "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices"
    print "    [[ $word == = ]] && word="
    print "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}"
    print "    case $before in\n" cases "    *) [[ $word == -* ]] && choices=\"" flags "\""
    print "        [[ $word != -* && $before != [a-z]* || $COMP_CWORD == 1 ]] && choices+=\"" verbs "\" ;;\n    esac"
    print "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")"
    print "}\ncomplete -o default -F _" program " " program
}
