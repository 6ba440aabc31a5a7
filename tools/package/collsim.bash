# Made by `make manual` from the option tables in src/cli.
# shellcheck disable=SC2207 # the words hold no spaces or wildcards
_collsim() {
    local current=$2 previous=$3 words choices=''
    COMPREPLY=()
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    case ${COMP_WORDS[1]} in
    check)
        words=' --set --frames --duration --dt --fps --quiet --help --version'
        case $previous in
        --set) return ;;
        --frames) return ;;
        --duration) return ;;
        --dt) return ;;
        --fps) return ;;
        esac
        ;;
    test)
        words=' --update --strict --vary --junit --tap --jobs --set --frames --duration --dt --fps --quiet --help --version'
        case $previous in
        --vary) return ;;
        --junit) words='' ;;
        -j | --jobs) return ;;
        --set) return ;;
        --frames) return ;;
        --duration) return ;;
        --dt) return ;;
        --fps) return ;;
        esac
        ;;
    diff)
        words=' --tolerance --relative --ignore --events --body --from --until --list --strict --format --quiet --help --version'
        case $previous in
        --tolerance) return ;;
        --relative) return ;;
        --ignore) return ;;
        --events) choices=' hit enter exit overlap rest release press jam taut break all none' ;;
        --body) return ;;
        --from) return ;;
        --until) return ;;
        -f | --format) choices=' text json' ;;
        esac
        ;;
    batch)
        words=' --vary --cases --measure --jobs --shard --dry-run --output --format --out-dir --log-format --resume --set --frames --duration --dt --fps --log --events --with --body --every --skip-empty --precision --quiet --help --version'
        case $previous in
        --vary) return ;;
        --cases) words='' ;;
        --measure) return ;;
        -j | --jobs) return ;;
        --shard) return ;;
        -o | --output) words='' ;;
        -f | --format) return ;;
        --out-dir) words='' ;;
        --log-format) return ;;
        --set) return ;;
        --frames) return ;;
        --duration) return ;;
        --dt) return ;;
        --fps) return ;;
        --log) choices=' contacts states totals bodies all none' ;;
        --events) choices=' hit enter exit overlap rest release press jam taut break all none' ;;
        --with) return ;;
        --body) return ;;
        --every) choices=' last' ;;
        --precision) return ;;
        esac
        ;;
    render)
        words=' --output --format --threads --plane --y-down --trails --frame --every --set --frames --duration --dt --fps --quiet --help --version'
        case $previous in
        -o | --output) words='' ;;
        -f | --format) choices=' svg html' ;;
        --threads) return ;;
        --plane) choices=' xy xz yz' ;;
        --trails) return ;;
        --frame) return ;;
        --every) return ;;
        --set) return ;;
        --frames) return ;;
        --duration) return ;;
        --dt) return ;;
        --fps) return ;;
        esac
        ;;
    *)
        words=' --output --format --save --log --events --with --body --every --skip-empty --precision --set --frames --duration --dt --fps --checkpoint --checkpoint-every --resume --threads --broad-phase --stats --quiet --help --version'
        case $previous in
        -o | --output) words='' ;;
        -f | --format) choices=' json jsonl csv xyz' ;;
        --save) words='' ;;
        --log) choices=' contacts states totals bodies all none' ;;
        --events) choices=' hit enter exit overlap rest release press jam taut break all none' ;;
        --with) return ;;
        --body) return ;;
        --every) choices=' last' ;;
        --precision) return ;;
        --set) return ;;
        --frames) return ;;
        --duration) return ;;
        --dt) return ;;
        --fps) return ;;
        --checkpoint) words='' ;;
        --checkpoint-every) return ;;
        --resume) words='' ;;
        --threads) return ;;
        --broad-phase) choices=' auto grid tree' ;;
        esac
        ;;
    esac
    if [[ $choices ]]; then
        local last=${current##*,}
        COMPREPLY=($(compgen -P "${current%"$last"}" -W "$choices" -- "$last"))
    elif [[ $current == -* ]]; then
        COMPREPLY=($(compgen -W "$words" -- "$current"))
    else
        ((COMP_CWORD == 1)) && COMPREPLY=($(compgen -W ' run check test diff batch render' -- "$current"))
        local file
        while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$current")
    fi
}
complete -o filenames -F _collsim collsim
