# Turns abidw's XML into one line for each public fact. Sizes and offsets are bytes.

function attribute(key) {
    if (!match($0, " " key "='[^']*'")) {
        return ""
    }
    return substr($0, RSTART + length(key) + 3, RLENGTH - length(key) - 4)
}

function spell(id,    i, list) {
    if (kind[id] == "pointer-type-def") {
        return spell(inner[id]) "*"
    }
    if (kind[id] == "qualified-type-def") {
        return spell(inner[id]) qualifier[id]
    }
    if (kind[id] == "array-type-def") {
        return spell(inner[id]) extents[id]
    }
    if (kind[id] == "function-type") {
        for (i = 1; i <= count[id]; i++) {
            list = list (i > 1 ? ", " : "") spell(part[id, i])
        }
        return spell(inner[id]) "(" list ")"
    }
    return id == "" ? "..." : name[id]
}

{
    tag = substr($1, 2)
}

tag ~ /-(decl|def|type)$/ && attribute("id") != "" {
    id = attribute("id")
    kind[id] = tag
    name[id] = attribute("name")
    inner[id] = attribute("type-id")
    bits[id] = attribute("size-in-bits")
    qualifier[id] = (attribute("const") != "" ? " const" : "") (attribute("volatile") != "" ? " volatile" : "")
    count[id] = 0
}

tag == "subrange" { extents[id] = extents[id] "[" attribute("length") "]" }
tag == "parameter" { part[id, ++count[id]] = attribute("type-id") }
tag == "return" || tag == "underlying-type" { inner[id] = attribute("type-id") }
tag == "data-member" { offset[id, ++count[id]] = attribute("layout-offset-in-bits") / 8 }

tag == "var-decl" && attribute("name") ~ /^probe_/ {
    functions[substr(attribute("name"), 7)] = attribute("type-id")
    next
}

tag == "var-decl" {
    member[id, count[id]] = attribute("name")
    part[id, count[id]] = attribute("type-id")
}

tag == "enumerator" && attribute("name") ~ /^WEND_/ && attribute("name") !~ /^WEND_VERSION/ {
    print "enumerator", attribute("name"), attribute("value")
}

END {
    for (symbol in functions) {
        print "function", symbol, spell(inner[functions[symbol]])
    }
    for (id in kind) {
        if (name[id] !~ /^wend_/) {
            continue
        }
        if (kind[id] == "enum-decl") {
            print "enum", name[id], bits[inner[id]] / 8
        } else if (kind[id] == "typedef-decl" && name[inner[id]] != name[id]) {
            print "typedef", name[id], spell(inner[id])
        } else if (kind[id] ~ /^(class|union)-decl$/ && bits[id] != "") {
            print "struct", name[id], bits[id] / 8
            for (i = 1; i <= count[id]; i++) {
                if (member[id, i] == "reserved") {
                    print "reserved", name[id], offset[id, i]
                } else {
                    print "field", name[id] "." member[id, i], offset[id, i], spell(part[id, i])
                }
            }
        }
    }
}
