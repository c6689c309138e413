# shellcheck shell=sh
# find_package and pkg-config find both libraries, static and shared, in a prefix that was moved.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

if grep -rlF -e "$root" -e "$build" -e "$(dirname "$prefix")" "$libdir/cmake" "$libdir/pkgconfig"; then
    fail "those files name a folder of the build"
fi

configure() {
    cmake -S "$here/game" -B game -DWAY=find_package -DWEND_CHECKOUT="$root" -DCMAKE_PREFIX_PATH="$prefix" \
        -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=OFF -DVERSION=1.0 -DCOMPONENTS= "$@"
}

refused "considered but not accepted" configure -DVERSION=$((${version%%.*} + 1))
refused "sound is not installed" configure -DCOMPONENTS=sound
refused "io needs pkg-config" configure -DCOMPONENTS=io -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
configure -DCOMPONENTS="shared;io_shared" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
configure -DCOMPONENTS="wend;shared;io;io_shared"
cmake --build game
loads game/first
patrols game/first
loads game/first-shared wend
patrols game/first-shared
loads game/scene
plays game/scene
loads game/scene-shared wend wend_io
plays game/scene-shared

export PKG_CONFIG_PATH="$libdir/pkgconfig" LD_LIBRARY_PATH="$libdir"
pkg-config --exact-version="$version" wend wend-io

# compile PROGRAM FLAGS SOURCE...
compile() {
    program=$1
    flags=$2
    shift 2
    # shellcheck disable=SC2086 # One word a flag.
    cc "$@" $flags -o "$program"
}

compile first "-static $(pkg-config --static --cflags --libs wend)" "$root/examples/first.c"
loads first
patrols ./first
compile first "$(pkg-config --cflags --libs wend)" "$root/examples/first.c"
loads first wend
patrols ./first
compile scenario "-ffp-contract=off $(pkg-config --cflags --libs wend)" "$root"/tests/portable/*.c
./scenario
archives=$(pkg-config --static --cflags --libs wend-io | sed 's/-l\(wend[_a-z]*\)/-l:lib\1.a/g')
compile scene "$archives" "$here/game/scene.c"
loads scene
plays ./scene
compile scene "$(pkg-config --cflags --libs wend-io)" "$here/game/scene.c"
loads scene wend wend_io
plays ./scene

compile kept-game "$(pkg-config --cflags --libs wend-io) -lm" "$root/tests/compat/game.c"
loads kept-game wend wend_io
./kept-game "$root/tests/compat"
compile kept-quay "$(pkg-config --cflags --libs wend-io) -lm" "$root/tests/compat/1.1/quay.c"
./kept-quay "$root/tests/compat/1.1"
