#!/bin/sh
# Writes the stored files of this folder, with the programs of release 1.1.
#
#     tests/compat/1.1/write.sh build
#
# NEVER RUN THIS AFTER RELEASE 1.1. The files stand for those that users have, so if a test of them fails, mend the
# library. A new format gets new files beside these.
set -eu
build=${1:?the build folder}
here=$(dirname "$0")

"$build/tests/test-compat-quay" "$here" --write
for seconds in 4 8 15 30; do
    "$build/wend" run "$here/fair.yaml" --seconds "$seconds" --save "$here/fair-$seconds.save"
    "$build/wend" run "$here/fair.yaml" --load "$here/fair-$seconds.save" --seconds 0 --trace "$here/fair-$seconds.csv"
done
