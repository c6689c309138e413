# shellcheck shell=sh
# The manual pages list the commands and the flags that --help does, and no others.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

pages=$prefix/share/man/man1

# helped PROGRAM [COMMAND]: each flag of the help, with the name of its value.
helped() {
    "$@" --help | awk -F '  +' '/^  -/ { print $2 }' | sort -u
}

# listed PAGE HEADINGS: the same, from the sections whose headings match.
listed() {
    awk -v headings="^[.]S[HS] ($2)\$" '
        /^[.]S[HS] / { wanted = $0 ~ headings }
        wanted && previous == ".TP" { sub(/^[.]BI? /, ""); gsub(/[\\"]/, ""); sub(/  /, " "); print }
        { previous = $0 }' "$pages/$1.1" | sort -u
}

"$prefix/bin/wend" --help | awk '/^  [a-z]/ { print $1 }' >commands.txt
sed -n 's/^[.]SS wend //p' "$pages/wend.1" | diff commands.txt -
while read -r command; do
    helped "$prefix/bin/wend" "$command" >help.txt
    listed wend "wend $command|OPTIONS|LEVEL OPTIONS" | diff help.txt -
done <commands.txt

helped "$prefix/bin/wend-view" >help.txt
{ listed wend-view OPTIONS && listed wend "LEVEL OPTIONS" | grep -v -e ^--size; } | sort -u | diff help.txt -
