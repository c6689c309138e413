# shellcheck shell=sh
# The tarball and the .deb install, and run the demo scenes that they hold.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

cpack --config "$build/CPackConfig.cmake" -G "TGZ;DEB" -B "$PWD"

mkdir unpacked
tar -xzf wend-"$version"-*.tar.gz -C unpacked --strip-components=1

# The scratch root borrows the system's libraries, so it is against the system that the dependencies are checked.
deb=$(echo wend_"$version"_*.deb)
depends=$(dpkg-deb --field "$deb" Depends)
dpkg-checkbuilddeps -I -d "$depends" /dev/null
for library in libc6 libassimp libfyaml libstb libsdl2 libepoxy; do
    echo "$depends" | grep "$library"
done
# It is left unconfigured, as it has no ldconfig to call.
mkdir -p system/var/lib/dpkg
PATH=$PATH:/usr/sbin:/sbin dpkg --root="$PWD/system" --log=dpkg.log --force-not-root --force-depends --unpack "$deb"

"$build/wend" run "$root/examples/town.yaml" --seconds 5 --json | grep -o '"hash": "[0-9a-fA-F]*"' >hash.txt
for folder in "$PWD/unpacked" "$PWD/system/usr"; do
    [ "$("$folder/bin/wend" --version)" = "wend $version" ]
    [ "$("$folder/bin/wend-view" --version)" = "wend $version" ]
    "$folder/bin/wend" run "$folder/share/wend/examples/town.yaml" --seconds 5 --json | grep -F -f hash.txt
    cmp "$root/LICENSE" "$folder/share/doc/wend/copyright"
    ls "$folder"/share/man/man1/wend.1* "$folder"/share/man/man1/wend-view.1*
    libraries=$folder${libdir#"$prefix"}
    # shellcheck disable=SC2046 # One word a flag.
    cc "$folder/share/wend/examples/first.c" $(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs wend) \
        -Wl,-rpath,"$libraries" -o first
    patrols ./first
done
