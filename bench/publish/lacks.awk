# Writes `#define LACKS_name` for each name that today's public headers have and an earlier commit's lack: a function,
# a type, a field or a constant. The benchmark puts a row that needs such a name inside `#ifndef LACKS_name`.
#
#     awk -f lacks.awk side=old OLD HEADER... side=new NEW HEADER...

{
    sub(/\/\/.*/, "")
    count = split($0, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++) {
        if (side == "new" && words[i] ~ /^[A-Za-z_]/ && !(words[i] in known)) {
            print "#define LACKS_" words[i]
        }
        known[words[i]]
    }
}
