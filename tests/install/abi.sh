# shellcheck shell=sh
# The installed shared libraries keep the released ABI, and the check tells a break from an addition.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

check=$root/scripts/abi.sh
"$check" check "$libdir" "$prefix/include"

# edited HEADER SED-SCRIPT: the check, as if the libraries had been built with that edit.
edited() {
    rm -rf include
    cp -R "$prefix/include" include
    sed -i "$2" "include/wend/$1"
    if cmp -s "include/wend/$1" "$prefix/include/wend/$1"; then
        fail "the edit does nothing"
    fi
    "$check" check "$libdir" "$PWD/include"
}

refused "changed: function wend_ticks_from" edited base.h 's/_from_seconds(double/_from_seconds(float/'
refused "changed: enumerator WEND_ERROR_FILE" edited base.h 's/WEND_ERROR_FILE = 6/WEND_ERROR_FILE = 66/'
refused "changed: field wend_vec3.y" edited base.h 's/float x, y, z;/float x, z, y;/'
refused "libwend_io: changed: struct" edited scene.h 's/ reserved\[/&1 + /'
refused "added outside the reserved space" edited route.h 's/bool plan;/& bool in_padding;/'
refused "1.1: libwend: changed: field wend_gait_def.margin" edited gait.h 's/float margin;/int32_t margin;/'
refused "1.0: libwend: changed: enumerator WEND_MAX_LANES" edited route.h 's/WEND_MAX_LANES = 16/WEND_MAX_LANES = 8/'
edited route.h 's/WEND_MAX_LANES = 16/WEND_MAX_LANES = 32/'
edited base.h 's/WEND_ERROR_FILE = 6,/& WEND_ERROR_NEW = 66,/'
edited world.h 's/uint64_t reserved\[\([0-9]*\)\];/double taken; uint64_t reserved[\1 - 1];/'

# exporting NAME...: the check, with a core that exports these.
exporting() {
    mkdir -p lib
    printf 'void %s(void) {}\n' "$@" | cc -shared -fPIC -x c - -Wl,-soname,"libwend.so.${version%%.*}" -o lib/libwend.so
    cp "$libdir/libwend_io.so" lib
    "$check" check "$PWD/lib" "$PWD/include"
}

echo 'WEND_API void wend_new(void);' >>include/wend/wend.h
# shellcheck disable=SC2046 # One word a name.
set -- $(nm -D --defined-only "$libdir/libwend.so" | awk '$3 != "wend_version" { print $3 }')
exporting "$@" wend_version wend_new
refused "removed: function wend_version" exporting "$@"
