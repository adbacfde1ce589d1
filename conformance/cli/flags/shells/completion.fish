# Completion of actionnet for fish, from `actionnet completion fish`.

# It fails if nothing is known of those words.
function __actionnet_offers
    switch $argv[1]
# OFFERS
        case '*'
            return 1
    end
end

function __actionnet
    set -l words (commandline -opc)
    set -l command actionnet
    contains -- -- $words; and return 1
    for word in $words[2..]
        __actionnet_offers "$command $word -" >/dev/null; and set command "$command $word"
    end
    if string match -q -- '-*' (commandline -ct)
        __actionnet_offers "$command -"
    else
        __actionnet_offers "$command $words[-1]"; or __actionnet_offers $command
    end | string split -n ' '
end

complete -c actionnet -n '__actionnet >/dev/null' -f -a '(__actionnet)'
