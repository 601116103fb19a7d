# Completion for winners in bash. Load it with: eval "$(winners completion bash)"
_winners() {
    local word words=() joining=
    # Bash splits --db=x into three words. Put them together again.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        if [[ ${#words[@]} -gt 0 && ($word == [=:] || ($joining && $word)) ]]; then
            words[${#words[@]} - 1]+=$word
        else
            words+=("$word")
        fi
        [[ $word == [=:] ]] && joining=yes || joining=
    done
    COMPREPLY=()
    while IFS= read -r word; do
        COMPREPLY+=("${word#*=}")
    done < <("${COMP_WORDS[0]/#\~\//$HOME/}" __complete "${words[@]}" 2>/dev/null)
}
complete -o default -F _winners winners
