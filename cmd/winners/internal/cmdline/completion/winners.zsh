#compdef winners
# Completion for winners in zsh. After compinit, load it with: source <(winners completion zsh)
_winners() {
    local -a choices
    choices=(${(f)"$(${~words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    if (( ${#choices} )); then
        compadd -a choices
    else
        compset -P '--*='
        compset -P '(|*=)@'
        _files
    fi
}
if [[ ${funcstack[1]} == _winners ]]; then
    _winners "$@"
else
    compdef _winners winners
fi
