#!/bin/sh
# Usage: tools/package/install.sh install|uninstall BUILD VERSION
#
# For `make install` and `make uninstall`, which set DESTDIR, PREFIX, the other folders and the
# shared library's names. One list of files serves both.
set -eu
action=$1 build=$2 version=$3
DESTDIR=${DESTDIR:-}
umask 022

pkg_config_file() {
    spaces='s/ /\\ /g'
    # A program must find the shared library where the system would not look, or not yet.
    case $LIBDIR in
    /usr/lib* | /lib*) run_path= ;;
    *) run_path=" -Wl,-rpath,\${libdir}" ;;
    esac
    cat <<EOF
prefix=$(printf '%s\n' "$PREFIX" | sed "$spaces")
libdir=$(printf '%s\n' "$LIBDIR" | sed "$spaces")
includedir=$(printf '%s\n' "$INCLUDEDIR" | sed "$spaces")

Name: collsim
Description: Deterministic collision simulation
Version: $version
Requires: libcjson
Cflags: -I\${includedir}
Libs: -L\${libdir}$run_path -lcollsim -lm -pthread
EOF
}

# place MODE SOURCE TARGET
place() {
    echo "$action $DESTDIR$3"
    if [ "$action" = install ]; then
        mkdir -p "$(dirname "$DESTDIR$3")"
        install -m "$1" "$2" "$DESTDIR$3"
    else
        rm -f "$DESTDIR$3"
    fi
}

# place_link TEXT TARGET
place_link() {
    echo "$action $DESTDIR$2"
    rm -f "$DESTDIR$2"
    [ "$action" != install ] || ln -s "$1" "$DESTDIR$2"
}

# place_folder SOURCE TARGET
place_folder() {
    (cd "$1" && find . -type f ! -name '*.pyc') | sort | while read -r file; do
        place 644 "$1/$file" "$2/${file#./}"
    done
}

# place_command SOURCE NAME, with its man page from tools/package/NAME.1
place_command() {
    place 755 "$1" "$BINDIR/$2"
    place 644 "tools/package/$2.1" "$MANDIR/man1/$2.1"
}

# place_python_command PACKAGE NAME: the package, and a launcher that finds it wherever DATADIR is
place_python_command() {
    {
        echo '#!/usr/bin/env python3'
        DATADIR=$DATADIR awk '/^DATADIR = / { $0 = "DATADIR = r\"\"\"" ENVIRON["DATADIR"] "\"\"\"" } 1' \
            tools/launcher.py
        printf '\n\nlaunch("%s")\n' "$1"
    } >"$launcher"
    place_command "$launcher" "$2"
    place_folder "tools/$1" "$DATADIR/collsim/$1"
}

pc=$(mktemp) launcher=$(mktemp)
trap 'rm -f "$pc" "$launcher"' EXIT
pkg_config_file >"$pc"

place_command "$build/collsim" collsim
place_python_command importer collsim-import
place_python_command plotter collsim-plot
place_command tools/slurm_batch.py collsim-slurm
place 644 "$build/libcollsim.a" "$LIBDIR/libcollsim.a"
place 644 "$build/$SONAME" "$LIBDIR/$SONAME"
place_link "$SONAME" "$LIBDIR/$SHARED_NAME"
place 644 "$pc" "$LIBDIR/pkgconfig/collsim.pc"
place_folder include/collsim "$INCLUDEDIR/collsim"
place 644 tools/package/collsim.bash "$BASHDIR/collsim"
place 644 tools/package/collsim.zsh "$ZSHDIR/_collsim"
place 644 docs/scenario.schema.json "$DATADIR/collsim/scenario.schema.json"
place_folder scenarios "$DATADIR/collsim/scenarios"
place 644 README.md "$DATADIR/doc/collsim/README.md"
place_folder docs "$DATADIR/doc/collsim/docs"

# Only our own folders go, and only if nobody has put anything else in them.
if [ "$action" = uninstall ]; then
    for folder in "$INCLUDEDIR/collsim" "$DATADIR/collsim" "$DATADIR/doc/collsim"; do
        find "$DESTDIR$folder" -depth -type d -exec rmdir {} + 2>/dev/null || true
    done
fi
