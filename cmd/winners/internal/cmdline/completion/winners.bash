# Completion for winners in bash. Load it with: eval "$(winners completion bash)"
_winners() {
    local word words=() joining=
    # Bash splits --db=x into three words, so join them back into one.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        if [[ ${#words[@]} -gt 0 && ($word == [=:] || ($joining && $word)) ]]; then
            words[${#words[@]} - 1]+=$word
        else
            words+=("$word")
        fi
        [[ $word == [=:] ]] && joining=yes || joining=
    done
    COMPREPLY=()
    word=${COMP_LINE:0:COMP_POINT}
    if [[ $word =~ [[:space:]=]@(([^[:space:]\\]|\\.)*)$ ]]; then
        _winners_at_file "${BASH_REMATCH[1]}" "$2"
        return
    fi
    while IFS= read -r word; do
        COMPREPLY+=("${word#*=}")
    done < <("${COMP_WORDS[0]/#\~\//$HOME/}" __complete "${words[@]}" 2>/dev/null)
}

# Completes the file name $1, which follows an @. $2 is the text that Bash will
# replace. Whether that text includes the @ depends on the shell's settings.
_winners_at_file() {
    local file at=
    [[ $2 == "@$1" ]] && at=@
    while IFS= read -r file; do
        if [[ -d ${file/#\~\//$HOME/} ]]; then
            file+=/
            compopt -o nospace 2>/dev/null # Bash 3 does not have compopt.
        fi
        printf -v file %q "$file"
        COMPREPLY+=("$at${file/#\\\~/\~}")
    done < <(compgen -f -- "${1//\\/}")
}
complete -o default -F _winners winners
