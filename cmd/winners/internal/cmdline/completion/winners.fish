# Completion for winners in fish. Load it with: winners completion fish | source
function __winners_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~/' $HOME/ -- $words[1])
    set -l choices ($program __complete $words[2..] "$current" 2>/dev/null)
    if set -q choices[1]
        printf '%s\n' $choices
    else
        # Complete a file name, which may be preceded by --flag=, an @, or both.
        set -l parts (string match -r -- '^((?:[^@]*=)?@|--[^=]*=|)(.*)' "$current")
        # For a command that does not exist, fish falls back to completing file names.
        for choice in (complete -C "__winners_no_such_command $parts[3]")
            printf '%s\n' "$parts[2]$choice"
        end
    end
end
complete -c winners -f -a '(__winners_complete)'
