# Reads what `wend-bench --json` prints: a line that describes the run, and then a row a line.

# The value of a key on a line, without its quotes.
function field(line, key) {
    if (!match(line, "\"" key "\": (\"[^\"]*\"|[^,}]*)")) {
        return ""
    }
    line = substr(line, RSTART + length(key) + 4, RLENGTH - length(key) - 4)
    gsub(/"/, "", line)
    return line
}

# A figure with its unit, as it is printed.
function figure(line, key,    text) {
    text = field(line, key "_text")
    sub(/ us$/, " µs", text)
    sub(/x/, "×", text)
    sub(/>=/, "≥", text)
    sub(/<=/, "≤", text)
    return text
}

function hardware() {
    return field(run, "processor") ", " field(run, "cores") " cores, " field(run, "system")
}

/"version": / { run = $0 }

/"name": / {
    names[++row_count] = field($0, "name")
    rows[names[row_count]] = $0
}
