#!/bin/sh
# Installs what wend needs and is missing, on Debian and Ubuntu. Elsewhere it lists what to install.
#
#     scripts/deps.sh [build | test | bench | lint | install | bindings | platforms | windows | fuzz | ci]
#
# A need is met by a program on the PATH or a library that pkg-config knows, however it was installed.
set -eu

missing=

# need PACKAGE COMMAND...: the Debian package is missing unless the command succeeds.
need() {
    package=$1
    shift
    case "$missing " in
    *" $package "*) ;;
    *) "$@" >/dev/null 2>&1 || missing="$missing $package" ;;
    esac
}

# links COMPILER [FLAG...]: whether it has a C library, and whatever the flags need.
links() {
    program=$(mktemp)
    status=0
    printf '#include <stdio.h>\nint main(void) { return puts(""); }\n' | "$@" -x c - -o "$program" || status=$?
    rm -f "$program"
    return "$status"
}

# installed PACKAGE: for what is loaded at run time, which only the package manager can vouch for.
installed() {
    ! command -v dpkg-query || dpkg-query -W -f '${Status}\n' "$1" | grep -q 'ok installed'
}

need_compiler() {
    need build-essential links "${CC:-cc}"
    need make command -v make
    need cmake command -v cmake
}

need_viewer() {
    need libsdl2-dev pkg-config --exists sdl2
    need libepoxy-dev pkg-config --exists epoxy
    need libcglm-dev pkg-config --exists cglm
    # OpenGL for a window and, through EGL, without one; a driver for a machine without a GPU; and the HUD's font.
    for runtime in libgl1 libglx-mesa0 libegl1 libegl-mesa0 libgl1-mesa-dri fonts-dejavu-core; do
        need "$runtime" installed "$runtime"
    done
}

need_build() {
    need_compiler
    need pkg-config command -v pkg-config
    need libassimp-dev pkg-config --exists assimp
    need libfyaml-dev pkg-config --exists libfyaml
    need g++ command -v "${CXX:-c++}"
    need libdraco-dev pkg-config --exists draco
    need libjansson-dev pkg-config --exists jansson
    need libmeshoptimizer-dev links "${CC:-cc}" -lmeshoptimizer
    need libstb-dev  pkg-config --exists stb
    need_viewer
}

need_test() {
    need_build
    need libcmocka-dev pkg-config --exists cmocka
    need xvfb command -v Xvfb
    need xdotool command -v xdotool
    need x11-xkb-utils command -v setxkbmap
}

need_bench() {
    need_build
    need g++ command -v "${CXX:-c++}"
    need librecast-dev links "${CC:-cc}" -lRecast
    need libbullet-dev pkg-config --exists bullet
}

need_lint() {
    need_test
    need_bench
    need clang-format command -v clang-format
    need clang-tidy command -v clang-tidy
    need shellcheck command -v shellcheck
    need flake8 command -v flake8
    need mypy command -v mypy
}

need_install() {
    need_build
    need clang command -v clang
    need g++ command -v "${CXX:-c++}"
    need git command -v git
    need abigail-tools command -v abidw
    need dpkg-dev command -v dpkg-shlibdeps
    need file command -v file
}

# Debian has no Zig. Unless the right one is on the PATH, conda-forge's goes into the build folder.
need_zig() {
    folder=${BUILD:-build}/zig
    case $(PATH=$folder/bin:$PATH zig version 2>/dev/null) in
    0.15.*) ;;
    *)
        if ! command -v micromamba >/dev/null; then
            echo "Put Zig 0.15 on the PATH, or install micromamba to fetch it, then try again." >&2
            exit 1
        fi
        mkdir -p "$folder"
        folder=$(cd "$folder" && pwd)
        rm -r "$folder"
        micromamba create --yes --quiet --prefix "$folder" --channel conda-forge zig=0.15.2
        ;;
    esac
}

need_bindings() {
    need_test
    need clang command -v clang
    need python3 command -v python3
    need file command -v file
    need_zig
}

need_platforms() {
    need_compiler
    need clang command -v clang
    need gcc-aarch64-linux-gnu command -v aarch64-linux-gnu-gcc
    need libc6-dev-arm64-cross links aarch64-linux-gnu-gcc
    need qemu-user command -v qemu-aarch64
    need lld command -v wasm-ld
    need wasi-libc links clang --target=wasm32-wasi
    need libclang-rt-dev-wasm32 links clang --target=wasm32-wasi
    need nodejs command -v node
}

need_windows() {
    need_platforms
    need gcc-mingw-w64-x86-64-win32 command -v x86_64-w64-mingw32-gcc
    need wine command -v wine
    need wine64 installed wine64
}

need_fuzz() {
    need_test
    need clang command -v clang
    need libclang-rt-dev links clang -fsanitize=address,undefined
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

case "${1:-build}" in
build) need_build ;;
test) need_test ;;
bench) need_bench ;;
lint) need_lint ;;
install) need_install ;;
bindings) need_bindings ;;
platforms) need_platforms ;;
windows) need_windows ;;
fuzz) need_fuzz ;;
ci) need_lint && need_install && need_bindings && need_platforms ;;
*)
    echo "usage: $0 [build | test | bench | lint | install | bindings | platforms | windows | fuzz | ci]" >&2
    exit 2
    ;;
esac

if [ -z "$missing" ]; then
    exit 0
fi
if [ ! -e /etc/debian_version ] || ! command -v apt-get >/dev/null; then
    echo "Install your system's packages for these Debian ones, then try again:$missing" >&2
    exit 1
fi
if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
    echo "There is no sudo. Run this as root, then try again: apt-get install$missing" >&2
    exit 1
fi

echo "Installing what is missing:$missing" >&2
# One broken source should not stop packages that come from the others.
as_root apt-get update -q || true
# shellcheck disable=SC2086 # One word a package.
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends $missing
