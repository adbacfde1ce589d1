# Completion of actionnet for bash, from `actionnet completion bash`.

# It fails if nothing is known of those words.
_actionnet_offers() {
  case $1 in
# OFFERS
    *) return 1 ;;
  esac
}

_actionnet() {
  local command=actionnet word offers typed=${COMP_WORDS[COMP_CWORD]}
  COMPREPLY=()
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word != -- ]] || return 0
    if _actionnet_offers "$command $word -" >/dev/null; then command+=" $word"; fi
  done
  if [[ $typed == -* ]]; then
    offers=$(_actionnet_offers "$command -")
  else
    offers=$(_actionnet_offers "$command ${COMP_WORDS[COMP_CWORD - 1]}" || _actionnet_offers "$command")
  fi
  for word in $offers; do
    if [[ $word == "$typed"* ]]; then COMPREPLY+=("$word"); fi
  done
}

complete -o default -F _actionnet actionnet
