# The results as Markdown: a table for each group of rows. Needs results.awk.

function print_group(group, title,    i, row, count) {
    for (i = 1; i <= row_count; i++) {
        if (index(names[i], group ".") != 1) {
            continue
        }
        if (count++ == 0) {
            print "\n### " title "\n"
            print "| Row | Work | wend | Peer | Peer's figure | Ratio | Target | |"
            print "|---|---|--:|---|--:|--:|--:|---|"
        }
        row = rows[names[i]]
        printed[i] = 1
        printf "| `%s` | %s | %s | %s | %s | %s | %s | %s |\n", names[i], field(row, "work"), figure(row, "wend"),
            field(row, "against"), figure(row, "peer"), figure(row, "ratio"), figure(row, "target"),
            field(row, "verdict") == "missed" ? "**missed**" : field(row, "verdict")
    }
}

END {
    printf "wend %s with the %s kernel and seed %s, built by %s, on %s.\n", field(run, "version"),
        field(run, "kernel"), field(run, "seed"), field(run, "compiler"), hardware()
    print_group("move", "Moving NPCs")
    print_group("gait", "Planning with a gait")
    print_group("avoid", "Avoiding one another")
    print_group("horde", "Hordes")
    print_group("change", "Changing the level")
    print_group("path", "Finding paths")
    print_group("rush", "Many orders at once")
    print_group("stream", "Streaming")
    print_group("city", "A city of schedules")
    print_group("bake", "Baking")
    print_group("skip", "Skipping time")
    print_group("snapshot", "Snapshots")
    print_group("rollback", "Rollback")
    print_group("memory", "Memory")
    print_group("scale", "Ten times the work")
    for (i = 1; i <= row_count; i++) {
        if (!(i in printed)) {
            print "bench/publish/table.awk has no table for the row " names[i] >"/dev/stderr"
            exit 2
        }
    }
}
