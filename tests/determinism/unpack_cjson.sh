#!/bin/sh
# Usage: tests/determinism/unpack_cjson.sh FOLDER
#
# Unpacks Debian's cJSON for aarch64 into FOLDER/lib and FOLDER/include. apt keeps its state in a
# scratch folder, so the system is left as it was and root is not needed.
set -eu
mkdir -p "$1"
folder=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p lists/partial cache
touch status

apt_get() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o Dir::State::Lists="$scratch/lists" -o Dir::State::Status="$scratch/status" \
        -o Dir::Cache="$scratch/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

echo "Fetching cJSON for aarch64 into $1"
if ! { apt_get update && apt_get download libcjson1 libcjson-dev; }; then
    echo "Cannot fetch it. Set AARCH64_CJSON to a folder with its lib/ and include/." >&2
    exit 1
fi
for package in ./*.deb; do
    dpkg-deb --extract "$package" .
done
cp -R usr/include "$folder"
mkdir -p "$folder/lib"
cp -P usr/lib/aarch64-linux-gnu/libcjson.so* "$folder/lib"
