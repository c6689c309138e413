#!/bin/sh
# Writes yard.wnav, play.save and play.csv anew.
#
#     tests/compat/write.sh build/wend
#
# NEVER RUN THIS AFTER RELEASE 1.0. The files stand for those that users have, so if a test of them fails, mend the
# library. A new format gets new files beside these.
set -eu
wend=${1:?the path of the wend program}
here=$(dirname "$0")

"$wend" bake "$here/yard.yaml" -o "$here/yard.wnav"
"$wend" run "$here/play.yaml" --seconds 10 --save "$here/play.save"
"$wend" run "$here/play.yaml" --load "$here/play.save" --seconds 0 --trace "$here/play.csv"
