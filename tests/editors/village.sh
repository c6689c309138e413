#!/bin/sh
# Builds the village in Blender, works the add-on, and compares what wend makes of each export.
#
#     tests/editors/village.sh WEND
set -eu
wend=$1
root=$(cd "$(dirname "$0")/../.." && pwd)
if ! command -v blender >/dev/null; then
    echo "skipped: there is no blender on the PATH"
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
HOME=$scratch blender --background --factory-startup --python-exit-code 1 --python "$root/tests/editors/exports.py" \
    -- "$root" "$wend"

# same KEY FILE...: a bake of each file gives that figure to within a tenth of a square metre.
same() {
    key=$1
    shift
    for file in "$@"; do
        "$wend" bake "$file" -o level.wnav --height 1.8 --step 0.4 --slope 45 --json | sed "s/.*\"$key\": \([0-9.]*\).*/\1/"
    done | awk -v count=$# '
        { print; first = NR == 1 ? $1 : first; differs += $1 < 400 || ($1 - first) ^ 2 > 0.01 }
        END { exit differs || NR != count }'
}

same area default.glb default.obj default.fbx z-up.fbx
if [ -e default.dae ]; then
    same area default.glb default.dae
fi
same largest_part_area village.glb village.fbx village.map "$root/examples/village.glb" "$root/examples/village.map"
for file in village.glb village.fbx village.map; do
    "$wend" check "$file"
    "$wend" run "$file" --seconds 60 --events events.csv
    grep -q 'Guest.*door-opening' events.csv
    grep -q 'Watchman,link-left' events.csv
done
