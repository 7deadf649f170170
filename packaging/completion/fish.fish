# Completion of killdice for fish. The candidates come from the completion for bash.

set -l shared (status dirname)/../../bash-completion/completions/killdice

function __killdice_candidates --inherit-variable shared
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l words (commandline --tokenize --current-process --cut-at-cursor)
    bash -c 'source "$0"; _killdice_candidates "$@"' $shared $words[2..] "$typed"
    switch $status
        case 1
            __fish_complete_path "$typed"
        case 2
            __fish_complete_directories "$typed"
    end
end

complete --command killdice --no-files --arguments '(__killdice_candidates)'
