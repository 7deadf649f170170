#compdef killdice
# Completion of killdice for zsh. The candidates come from the completion for bash.

local shared=${functions_source[_killdice]:A:h:h:h}/bash-completion/completions/killdice
local found
found=$(bash -c 'source "$0"; _killdice_candidates "$@"' $shared "${(@Q)words[2,CURRENT]}")
case $? in
  1) _files ;;
  2) _files -/ ;;
esac
local -a candidates=(${(f)found})
compadd -Q -S '' -- ${(M)candidates:#*=}
compadd -Q -- ${candidates:#*=}
(( compstate[nmatches] > 0 ))
