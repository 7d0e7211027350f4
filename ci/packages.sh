# Shared by the scripts beside it, which run from the project's root.

# What it takes to build the cooker, by Debian's and Ubuntu's names.
cooker_packages=(build-essential cmake ninja-build pkg-config libcjson-dev libzstd-dev libxxhash-dev zlib1g-dev
    libexpat1-dev libpng-dev libpcre2-dev)
# What the suites and the samples that they run need besides.
test_packages=(check git locales meson python3 python3-jsonschema libbox2d-dev libsdl2-dev)
peer_packages=(libembree-dev libbullet-dev libbox2d-dev librecast-dev python3-pygame)

jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

# Installs whichever of the packages are missing, and says so first. Without apt, it only lists them.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed for you. Your system needs its own" \
            "versions of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if ! dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed'; then
            missing+=("$package")
        fi
    done
    if [ ${#missing[@]} -eq 0 ]; then
        return
    fi
    if [ "$(id -u)" -ne 0 ]; then
        as_root=(sudo)
    fi
    echo "Installing missing packages with ${as_root[*]} apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Configures a build folder. One that exists keeps its generator.
configure() {
    local folder=$1 generator=()
    shift
    if [ ! -f "$folder/CMakeCache.txt" ] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S . -B "$folder" "${generator[@]}" --log-level=WARNING "$@"
}
