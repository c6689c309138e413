# Reads a baseline and then today's facts. Each old fact must hold, and a new field of an old struct must lie in what
# was reserved: padding will not do, since old callers leave anything there. A limit may rise, and so may a mask of all
# that a release knows.

function refuse(message) {
    print library ": " message
    failed = 1
}

NR == FNR {
    if ($1 == "reserved") {
        reserved[$2] = $3 + 0
    } else {
        old[$1 " " $2] = $0
    }
    next
}

{
    key = $1 " " $2
    present[key] = 1
    split($2, names, ".")
    if (key in old) {
        split(old[key], was, " ")
        rises = $1 == "enumerator" && $2 ~ /^WEND_(MAX_|KNOWN_|WITH_ALL)/ && $3 + 0 > was[3] + 0
        if (old[key] != $0 && !rises) {
            refuse("changed: " old[key] "\n    is now: " $0)
        }
    } else if ($1 == "field" && ("struct " names[1]) in old) {
        if (!(names[1] in reserved) || $3 + 0 < reserved[names[1]]) {
            refuse("added outside the reserved space: " $0)
        }
    }
}

END {
    for (key in old) {
        if (!(key in present)) {
            refuse("removed: " old[key])
        }
    }
    exit failed
}
