#!/bin/sh
# Usage: tests/determinism/run.sh pin COLLSIM
#        tests/determinism/run.sh check COLLSIM BUILD THREADS vector|portable auto|grid|tree
#
# Pins or checks the SHA-256 of the log, and of an early checkpoint, of each scene in this folder.
set -eu
export LC_ALL=C
action=$1 collsim=$2 build=${3:-} threads=${4:-1} path=${5:-vector} broad=${6:-auto}
here=tests/determinism
pinned=$here/digests.txt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

run_collsim() {
    case $build in
    aarch64)
        qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$AARCH64_CJSON/lib" "$collsim" "$@"
        ;;
    *) "$collsim" "$@" ;;
    esac
}

digests() {
    for scene in "$here"/[!_]*.json; do
        run_collsim "$scene" --quiet --log all --events all --every 10 --threads "$threads" \
            --broad-phase "$broad" -o "$scratch/log.json"
        echo "$(sha256sum <"$scratch/log.json" | cut -d ' ' -f 1)  ${scene##*/}"
        run_collsim "$scene" --quiet --log none --frames 12 --threads "$threads" \
            --broad-phase "$broad" --checkpoint "$scratch/checkpoint" >/dev/null
        echo "$(sha256sum <"$scratch/checkpoint" | cut -d ' ' -f 1)  checkpoint of ${scene##*/}"
    done
}

# A fused multiply-add may lie in code that no scene reaches.
check_unfused() {
    objdump=objdump
    [ "$build" != aarch64 ] || objdump=aarch64-linux-gnu-objdump
    $objdump --disassemble --no-show-raw-insn "$collsim" >"$scratch/code"
    awk '/^[0-9a-f]+ <.*>:$/ { name = $2 }
         $2 ~ /^(v?fn?m(add|sub)|fml[as]|fcmla)/ { print "fused arithmetic in", name, $2; found = 1 }
         END { exit found }' "$scratch/code"
}

if [ "$action" = pin ]; then
    digests >"$scratch/digests"
    if [ -f "$pinned" ] && ! diff "$pinned" "$scratch/digests"; then
        echo "If a result has changed since the last release, raise ENGINE_VERSION and pin again."
    fi
    cp "$scratch/digests" "$pinned"
    exit
fi

[ "$path" = vector ] || export COLLSIM_PORTABLE=1
export TSAN_OPTIONS=halt_on_error=1
check_unfused
digests >"$scratch/digests"
if ! diff "$pinned" "$scratch/digests"; then
    echo "FAIL  $build, threads $threads, $path, $broad: logs differ from $pinned" >&2
    exit 1
fi
echo "ok    $build, threads $threads, $path, $broad ($(grep -c checkpoint "$pinned") scenes)"
