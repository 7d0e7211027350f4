#!/usr/bin/env bash
# Uses Cubby from a project outside the checkout. Usage: outside.sh WAY SOURCE_FOLDER BUILD_FOLDER
set -euo pipefail
way=$1 source=$2 build=$3
: "${CC:=cc}"
work=$(mktemp -d "${TMPDIR:-/tmp}/cubby-outside.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
set -o errtrace
cp -R "$source/tests/install/game" "$work"
cd "$work"

# What windows.h does to the files that follow it in a unity build.
windows_macros=(-Dnear= -Dfar=)

expect_wall() {
    [ "$("$@")" = "wall at 12.0" ]
}

build_game() {
    local folder=$1
    shift
    cmake -S game -B "$folder" --log-level=WARNING -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "$@"
    cmake --build "$folder" --parallel 2 >"$folder.log" || { cat "$folder.log" && false; }
    expect_wall "$folder/game" "$folder/room.cubby"
}

# A shared library exports the functions that its headers declare, and nothing else.
check_exports() {
    local library=$1 headers=$2
    cat "$headers"/*.h | tr '\n' ' ' | grep -oE 'CUBBY_API [a-z][^(;]*\(' | grep -oE 'cubby_[a-z0-9_]+\($' | tr -d '(' |
        sort >declared
    nm --dynamic --defined-only "$library" | awk '{print $3}' | sort >exported
    [ -s declared ]
    diff declared exported
}

check_headers() {
    local header
    for header in "$1"/cubby/*.h; do
        echo "#include <cubby/${header##*/}>" >"alone_${header##*/}.c"
    done
    "$CC" -I"$1" -fsyntax-only -std=c99 -Wall -Wextra -Wpedantic -Werror alone_*.c
    "$CC" -I"$1" -fsyntax-only -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror alone_*.c
}

# The files of the project as they are now, committed or not, in a repository of their own.
make_repository() {
    mkdir repository
    cp -R "$source"/{CMakeLists.txt,cooker,formats,runtime} repository
    git -C repository init --quiet --initial-branch=main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit --quiet --no-verify --message "Cubby"
}

find_package() {
    cmake --install "$build" --prefix "$work/first" >/dev/null
    mv first moved
    local file library_folder
    for file in man/man1/cubby.1 bash-completion/completions/cubby zsh/site-functions/_cubby \
        cubby/schemas/cubby.schema.json cubby/schemas/cubs.schema.json cubby/single/cubby.c; do
        [ -s "moved/share/$file" ]
    done
    library_folder=$(dirname "$(find moved -name libcubby.a)")
    check_exports "$library_folder/libcubby.so" "$source/runtime/include/cubby"
    check_exports "$library_folder/libcubby_cook.so" "$source/cooker/include/cubby"
    check_headers moved/include

    build_game whole -DCMAKE_PREFIX_PATH="$work/moved"
    expect_wall whole/game_shared whole/room.cubby
    expect_wall whole/tool game/room.cubs.json
    expect_wall whole/tool_shared game/room.cubs.json
    build_game bare -DCMAKE_PREFIX_PATH="$work/moved" -DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON -DCUBBY_ZSTD_LIBRARY=
    [ ! -e bare/tool ]
    build_game plus -DCMAKE_PREFIX_PATH="$work/moved" -DLANGUAGE=CXX
    expect_wall plus/tool game/room.cubs.json
    if cmake -S game -B bare -DCOMPONENTS=cook >refusal 2>&1; then
        false
    fi
    grep -q "component cook is missing" refusal

    export PKG_CONFIG_PATH=$library_folder/pkgconfig
    # shellcheck disable=SC2046 # the flags are several words
    "$CC" game/tool.c $(pkg-config --cflags --libs cubby-cook) -o tool
    LD_LIBRARY_PATH=$library_folder expect_wall ./tool game/room.cubs.json
    rm "$library_folder"/*.so*
    # shellcheck disable=SC2046
    "$CC" game/tool.c $(pkg-config --static --cflags --libs cubby-cook) -o tool
    expect_wall ./tool game/room.cubs.json
    [ -z "$(nm --undefined-only tool | awk '/ZSTD_initStatic/')" ]
}

fetch_content() {
    make_repository
    build_game fetched -DCUBBY_URL="file://$work/repository" -DCMAKE_C_FLAGS="${windows_macros[*]}"
    expect_wall fetched/tool game/room.cubs.json
}

runtime_alone() {
    make_repository
    build_game alone -DCUBBY_URL="file://$work/repository" -DCUBBY_BUILD_COOKER=OFF -DCUBBY_ZSTD_LIBRARY= \
        -DLANGUAGE=CXX -DCUBBY_HOST_COOKER="$build/cubby"
    if grep -E '^[A-Z_]*(CJSON|PCRE2|ZLIB|EXPAT|PNG)[A-Z_]*:' alone/CMakeCache.txt; then
        false
    fi
}

single_file() {
    cp -R "$build/single" cubby
    # It must not lean on a header that only this machine has.
    mkdir absent
    echo '#error the single file needs more than the C library' | tee absent/xxhash.h >absent/zstd.h
    "$CC" -std=c11 -Wall -Wextra -Werror -Iabsent -I. game/game.c cubby/cubby.c -lm -o single
    "$CC" -std=c11 -Wall -Wextra -Werror -DCUBBY_WITH_ZSTD -fsyntax-only cubby/cubby.c
    "$build/cubby" cook game/room.cubs.json -o room.cubby
    expect_wall ./single room.cubby
    "${CXX:-c++}" -x c++ -std=c++20 -Wall -Werror "${windows_macros[@]}" -DCUBBY_WITH_ZSTD -c cubby/cubby.c -o plus.o
    "$CC" -I. game/game.c plus.o -lzstd -lstdc++ -lm -o plus
    expect_wall ./plus room.cubby
    "$CC" -std=c11 -Wall -Wextra -Werror -DCUBBY_ONLY_RAYS3 -c cubby/cubby.c -o RAYS3.o
    [ "$(nm RAYS3.o | awk '/ cubby_(raycast[23]|sweep3|get_tile)$/ { print $NF }')" = cubby_raycast3 ]
    "$CC" -Icubby -I. game/game.c RAYS3.o -lm -o rays
    expect_wall ./rays room.cubby
    check_families
}

# The objects of each family must link with only those that it says it needs.
check_families() {
    local objects=$build/runtime/CMakeFiles/cubby_runtime.dir rest family needs pattern parts
    rest=$(cd "$source/runtime" && find . -name '*.c' -not -path './bindings/*' | cut -c 3-)
    while read -r family needs pattern; do
        grep -E "$pattern" <<<"$rest" | sed "s|.*|$objects/&.o|" | xargs -d '\n' ld -r -o "family-$family.o"
        rest=$(awk -v pattern="$pattern" '$0 !~ pattern' <<<"$rest")
    done < <(grep '^[a-z]' "$source/runtime/families.txt")
    while read -r family needs pattern; do
        mapfile -t parts < <(tr , '\n' <<<"core,$family,$needs" | sort -u | sed -n 's/^[a-z].*/family-&.o/p')
        ld -r "${parts[@]}" -o joined.o
        [ "$family:$(nm -u joined.o | awk '/cubby/')" = "$family:" ]
    done < <(grep '^[a-z]' "$source/runtime/families.txt")
}

packages() {
    cpack --config "$build/CPackConfig.cmake" -B "$work/made" >cpack.log 2>&1 || { cat cpack.log && false; }
    tar -xzf made/cubby-*.tar.gz --strip-components=1
    bin/cubby cook game/room.cubs.json -o room.cubby
    if command -v dpkg-shlibdeps >/dev/null; then
        dpkg-deb --field made/cubby_*.deb Depends | grep -q libcjson
        dpkg-deb --extract made/cubby_*.deb root
        build_game packaged -DCMAKE_PREFIX_PATH="$work/root/usr"
    fi
}

"$way"
