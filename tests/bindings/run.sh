#!/bin/sh
# Builds programs on the Zig and Odin bindings, outside the checkout. Each must print what the same calls from C do.
#
#     tests/bindings/run.sh BUILD
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

echo "== the generated files"
"$root/scripts/bindings/generate.py" --check "$build"

cmake --install "$build" --prefix prefix >/dev/null
libdir=$(dirname "$(find "$scratch/prefix" -name libwend.a)")
export PKG_CONFIG_PATH="$libdir/pkgconfig" LD_LIBRARY_PATH="$libdir${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export LIBRARY_PATH="$libdir"
scene=$root/examples/keep.yaml
"$build/example-first" >first.txt
"$build/tests/test-bindings-inn" >inn.txt
"$build/tests/test-bindings-inn" "$scene" >scene.txt

# same NAME COMMAND...: the command succeeds, and prints what is in NAME.txt.
same() {
    expected=$1.txt
    shift
    "$@" >output.txt 2>&1 || { cat output.txt && false; }
    diff -b "$expected" output.txt
}

echo "== Zig"
PATH=$build/zig/bin:$PATH
export ZIG_GLOBAL_CACHE_DIR="$build/zig-cache" ZIG_LOCAL_CACHE_DIR="$build/zig-cache"
(cd "$root" && zig fmt --check build.zig build.zig.zon bindings examples tests/bindings)
tar -cf wend.tar -C "$root" LICENSE README.md bindings build.zig build.zig.zon include src
cp -R "$root/examples/zig" first
cp -R "$root/tests/bindings/zig" inn
sed 's/[.]dependencies = .*/.dependencies = .{},/' "$root/examples/zig/build.zig.zon" >first/build.zig.zon
(cd first && zig fetch --save=wend ../wend.tar && zig build)
(cd inn && zig fetch --save=wend ../wend.tar && zig build && zig build -Dio)
same first first/zig-out/bin/first
same inn inn/zig-out/bin/inn
same scene inn/zig-out/bin/scene "$scene"

echo "== Zig, for macOS"
(cd first && zig build -Dtarget=aarch64-macos)
file first/zig-out/bin/first | grep 'Mach-O.*arm64'

if ! command -v odin >/dev/null; then
    echo "== Odin: SKIPPED, since there is no odin on the PATH"
    exit 0
fi
echo "== Odin"
cp -R "$root/examples/odin" "$root/tests/bindings/odin/inn.odin" .
odin_on() {
    odin "$@" -file -vet -strict-style -collection:libs="$scratch/prefix/share/wend/odin"
}
odin_on build odin/first.odin -out:odin-first
odin_on build inn.odin -out:odin-inn
odin_on check odin/waypoints.odin
same first ./odin-first
same inn ./odin-inn
same scene ./odin-inn "$scene"
