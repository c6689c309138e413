# An earlier commit's figures beside today's, as plain text or with `-v markdown=1` as Markdown. Needs results.awk.
# It reads the rounds of scripts/against.sh: "commit HASH", and then rows of JSON that each follow "old" or "new".

# The round with a build's median figure for a row. Of an even number of rounds, it is the lower of the middle two.
function median_round(side, name,    i, j, below, best) {
    for (i = 1; i <= rounds[side, name]; i++) {
        below = 0
        for (j = 1; j <= rounds[side, name]; j++) {
            below += values[side, name, j] < values[side, name, i]
        }
        if (2 * below < rounds[side, name] && (!best || values[side, name, i] > values[side, name, best])) {
            best = i
        }
    }
    return best
}

# New over old, or -1 where only the old figure is 0.
function ratio(name, new_round, old_round,    new, old) {
    new = values["new", name, new_round]
    old = values["old", name, old_round]
    return new == old ? 1 : old > 0 ? new / old : -1
}

function ratio_text(value) {
    return value < 0 ? "-" : sprintf("%.3f", value)
}

# The lowest and the highest ratio of a single round, or "same" for a row whose builds agree exactly in every round.
function spread(name,    i, each, low, high) {
    low = high = ratio(name, 1, 1)
    for (i = 2; i <= rounds["old", name]; i++) {
        each = ratio(name, i, i)
        low = each < low ? each : low
        high = each > high ? each : high
    }
    if (low == 1 && high == 1) {
        return "same"
    }
    return rounds["old", name] == 1 || low < 0 ? "-" : ratio_text(low) " to " ratio_text(high)
}

function shown(side, name, round) {
    return markdown ? figure(lines[side, name, round], "wend") : field(lines[side, name, round], "wend_text")
}

function print_row(name,    old, new) {
    old = median_round("old", name)
    new = median_round("new", name)
    if (!old) {
        printf layout, name, "-", shown("new", name, new), "-", "-"
    } else if (markdown && spread(name) == "same") {
        same = same (same == "" ? "" : ", ") "`" name "`"
    } else {
        printf layout, name, shown("old", name, old), shown("new", name, new), ratio_text(ratio(name, new, old)),
            spread(name)
    }
}

$1 == "commit" { commit = $2 }

$1 == "old" || $1 == "new" {
    row_name = field($0, "name")
    row_round = ++rounds[$1, row_name]
    lines[$1, row_name, row_round] = $0
    values[$1, row_name, row_round] = field($0, "wend") + 0
    if ($1 == "new" && row_round == 1) {
        order[++order_count] = row_name
    }
}

END {
    printf "Old is commit %s. Each figure is the median round of %d.\n\n", commit, rounds["new", order[1]]
    if (markdown) {
        layout = "| `%s` | %s | %s | %s | %s |\n"
        print "| Row | Old | New | New ÷ old | Spread |"
        print "|---|--:|--:|--:|--:|"
    } else {
        layout = "%-28s %9s %9s %8s  %s\n"
        printf layout, "row", "old", "new", "new/old", "spread"
    }
    for (position = 1; position <= order_count; position++) {
        print_row(order[position])
    }
    if (same != "") {
        print "\nBoth builds give exactly the same figure for " same "."
    }
}
