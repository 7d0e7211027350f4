#!/usr/bin/env bash
# Usage: windows_files.sh FOLDER LEVELS BLOB COMMAND... Tries a Windows cubby's handling of files, under Wine, in FOLDER.
# BLOB is what LEVELS/keep.tmj cooks to, uncompressed.
set -euo pipefail
folder=$1
expected=$3
command=("${@:4}")
trap 'echo "windows: line $LINENO of $0 failed" >&2' ERR

cubby() {
    wine "${command[@]}" "$@" 2>"$folder/errors" </dev/null
}

rm -rf "$folder"
mkdir -p "$folder"
cp -r "$2" "$folder/уровни"
cd "$folder"

# UTF-8 names, backslashes, replacing a file, and mapping it.
echo old >é城🏰.cubby
cubby cook 'уровни\keep.tmj' -o é城🏰.cubby --compress none
cmp é城🏰.cubby "$expected"

# Standard output is binary, and a device is written to.
cubby cook уровни/keep.tmj -o - --compress none | cmp - "$expected"
cubby cook уровни/keep.tmj -o NUL

# A tree, from a path with a drive letter to one past MAX_PATH.
long=$(printf 'a_folder_with_a_long_name/%.0s' {1..12})
cubby cook "Z:$folder/уровни" -o "$long" --compress none -j 2
cmp "${long}keep.cubby" "$expected"
cubby cook "Z:$folder/уровни" -o "$long" --compress none
grep -q ' 0 cooked' errors

# A fatal error jumps out of the cook, and a missing file has a reason.
echo '{"type": "map"' >broken.tmj
if cubby cook broken.tmj -o broken.cubby; then false; fi
grep -q 'broken.tmj:.*\[syntax\]' errors
if cubby info absent.tmj; then false; fi
grep -q 'cannot be read: [A-Z]' errors

cubby check уровни | grep 'уровни/keep.tmj: .* 1 of 1 goal' >/dev/null
cubby view уровни/keep.tmj -o keep.png --size 200x200
[ -s keep.png ]
[ -z "$(find . -name '*.tmp')" ]
echo "windows: UTF-8 paths, long paths, replacing and mapping work"
