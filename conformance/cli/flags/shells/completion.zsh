#compdef actionnet
# Completion of actionnet for zsh, from `actionnet completion zsh`.

# It fails if nothing is known of those words.
_actionnet_offers() {
  case $1 in
# OFFERS
    *) return 1 ;;
  esac
}

_actionnet() {
  local command=actionnet word offers
  for word in "${(@)words[2,CURRENT-1]}"; do
    if [[ $word == -- ]]; then _files; return; fi
    if _actionnet_offers "$command $word -" >/dev/null; then command+=" $word"; fi
  done
  if [[ $words[CURRENT] == -* ]]; then
    offers=$(_actionnet_offers "$command -")
  else
    offers=$(_actionnet_offers "$command $words[CURRENT-1]" || _actionnet_offers "$command")
  fi
  if [[ -n $offers ]]; then compadd -- ${=offers}; else _files; fi
}

if [[ $funcstack[1] == _actionnet ]]; then _actionnet "$@"; else compdef _actionnet actionnet; fi
