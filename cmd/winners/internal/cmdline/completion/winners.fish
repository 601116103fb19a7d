# Completion for winners in fish. Load it with: winners completion fish | source
function __winners_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~/' $HOME/ -- $words[1])
    set -l choices ($program __complete $words[2..] "$current" 2>/dev/null)
    if set -q choices[1]
        printf '%s\n' $choices
    else
        set -l flag (string match -r -- '^--[^=]*=' "$current")
        set -l path (string replace -r -- '^--[^=]*=' '' "$current")
        for choice in (__fish_complete_path "$path")
            printf '%s\n' "$flag$choice"
        end
    end
end
complete -c winners -f -a '(__winners_complete)'
