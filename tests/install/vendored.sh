# shellcheck shell=sh
# add_subdirectory and FetchContent add the core to a game, and nothing else.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

# A repository of the checkout as it stands, committed or not.
mkdir wend
tar -C "$root" --exclude='./build*' --exclude=./.git --exclude=./.cache -cf - . | tar -C wend -xf -
git -C wend init -q
git -C wend add .
git -C wend -c user.name=game -c user.email=game@example.org -c commit.gpgsign=false commit -q -m wend

# game FOLDER [CMAKE FLAG...]
game() {
    folder=$1
    shift
    cmake -S "$here/game" -B "$folder" -DWEND_CHECKOUT="$root" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
    cmake --build "$folder"
    patrols "$folder/first"
    "$folder/scenario"
    if grep -e -Werror "$folder/compile_commands.json"; then
        fail "a game's build has -Werror"
    fi
    cmake --install "$folder" --prefix "$folder-prefix"
    [ "$(find "$folder-prefix" ! -type d)" = "$folder-prefix/bin/first" ] || fail "wend installed files unasked"
}

# A game's own flags must not change wend's arithmetic.
game added -DWAY=add_subdirectory -DWEND_URL="$PWD/wend" -DCMAKE_C_FLAGS="-ffast-math -march=native"
game fetched -DWAY=FetchContent -DWEND_URL="file://$PWD/wend"
