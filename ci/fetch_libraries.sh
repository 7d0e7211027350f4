# The cooker's libraries for other platforms, from this machine's own apt archive. Nothing is installed: apt keeps a
# second state in a folder of ours, and the packages are only unpacked.

# These leave zstd one small decoder.
zstd_flags=(-DZSTD_DISABLE_ASM -DZSTD_NO_INLINE -DZSTD_STRIP_ERROR_STRINGS -DHUF_FORCE_DECOMPRESS_X1
    -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)

# Runs apt-get with its state in the folder $1, for the architecture $2.
private_apt() {
    local state=$1 architecture=$2
    shift 2
    apt-get -qq -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache" -o Dir::State::Status=/dev/null \
        -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null -o Acquire::Languages=none \
        -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Makes that state, from the release alone: mirrors drop superseded security updates. $3 is deb or deb-src.
prepare_apt() {
    local state=$1 architecture=$2 kind=$3
    mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
    # shellcheck disable=SC2016
    apt-get indextargets --format "$kind"' $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
        sort -u | grep -v -e -security >"$state/sources.list"
    private_apt "$state" "$architecture" update
}

# Unpacks the arm64 packages into the folder $1.
fetch_arm64_libraries() {
    local root=$1 package
    [ ! -f "$root/complete" ] || return 0
    prepare_apt "$root/apt" arm64 deb
    (cd "$root/apt" && private_apt "$root/apt" arm64 download libcjson1 libcjson-dev libzstd-dev libxxhash-dev zlib1g-dev \
        libexpat1-dev libpng-dev libpcre2-dev)
    for package in "$root"/apt/*.deb; do
        dpkg-deb --extract "$package" "$root"
    done
    touch "$root/complete"
}

# Compiles the C files after the first two arguments into the library $1/lib/lib$2.a, with $compiler and $archiver.
build_library() {
    local root=$1 name=$2
    shift 2
    mkdir -p "$root/objects/$name"
    (cd "$root/objects/$name" && "${compiler[@]}" -w -I"$root/include" -c "$@" && "$archiver" rcs "$root/lib/lib$name.a" ./*.o)
}

# Builds the libraries from their source packages into the folder $1, with the archiver $2 and the compiler after it.
build_libraries() {
    local root=$1 sources=$1/apt archiver=$2 compiler=("${@:3}")
    [ ! -f "$root/complete" ] || return 0
    prepare_apt "$sources" amd64 deb-src
    (cd "$sources" && private_apt "$sources" amd64 source cjson libzstd zlib expat libpng1.6 pcre2 >/dev/null)
    mkdir -p "$root/include/cjson" "$root/lib"
    cp /usr/include/xxhash.h "$sources"/libzstd-*/lib/zstd{,_errors}.h "$sources"/zlib-*/z{lib,conf}.h \
        "$sources"/expat-*/expat/lib/expat{,_external}.h "$sources"/libpng*/png{,conf}.h "$root/include"
    cp "$sources"/cjson-*/cJSON.h "$root/include/cjson"
    cp "$sources"/libpng*/scripts/pnglibconf.h.prebuilt "$root/include/pnglibconf.h"
    printf '#define %s\n' 'BYTEORDER 1234' 'XML_CONTEXT_BYTES 1024' 'XML_DTD 1' 'XML_GE 1' 'XML_NS 1' \
        >"$root/include/expat_config.h"
    build_library "$root" cjson -DCJSON_HIDE_SYMBOLS "$sources"/cjson-*/cJSON.c
    build_library "$root" zstd "${zstd_flags[@]}" "$sources"/libzstd-*/lib/{common,compress,decompress}/*.c
    build_library "$root" z -DHAVE_UNISTD_H "$sources"/zlib-*/*.c
    build_library "$root" expat -DXML_STATIC -DXML_POOR_ENTROPY "$sources"/expat-*/expat/lib/xml{parse,role,tok}.c
    build_library "$root" png \
        "$sources"/libpng*/png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c
    local pcre2
    pcre2=$(echo "$sources"/pcre2-*/src)
    cp "$pcre2/pcre2.h.generic" "$root/include/pcre2.h"
    cp "$pcre2/config.h.generic" "$pcre2/config.h"
    cp "$pcre2/pcre2_chartables.c.dist" "$pcre2/pcre2_chartables.c"
    # The files left out are programs, are included by the others, or compile patterns to machine code.
    local parts
    mapfile -t parts < <(printf '%s
' "$pcre2"/pcre2_*.c | grep -vE '_(dftables|fuzzsupport|jit_.*|printint|ucptables)\.c$')
    build_library "$root" pcre2-8 -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8 -DPCRE2_STATIC -DSUPPORT_UNICODE \
        "${parts[@]}"
    touch "$root/complete"
}
