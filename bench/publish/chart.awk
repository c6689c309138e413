# The headline rows as SVG: a pair of bars each, drawn to the longer of the two. Needs results.awk.

BEGIN {
    width = 820
    bars_left = 230
    bars_width = 340
    ours = "#0b6bcb"
    theirs = "#9aa4ad"
    y = 62
}

function text(x, baseline, class, words) {
    body = body sprintf("<text x=\"%d\" y=\"%d\" class=\"%s\">%s</text>\n", x, baseline, class, words)
}

function bar(top, share, color, words,    size) {
    size = share * bars_width < 1.5 ? 1.5 : share * bars_width
    body = body sprintf("<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"13\" fill=\"%s\"/>\n", bars_left, top, size, color)
    text(bars_left + size + 7, top + 11, color == ours ? "ours" : "note", words)
}

# Of rows that set a peer up in different ways for the same work, the one in which the peer is fastest.
function best_for_peer(choices,    choice, count, i, row, best) {
    count = split(choices, choice)
    for (i = 1; i <= count; i++) {
        row = rows[choice[i]]
        if (row != "" && field(row, "peer") != "null") {
            best = best == "" || field(row, "peer") + 0 < field(best, "peer") + 0 ? row : best
        }
    }
    return best
}

# A row that was not measured, or whose peer was not, is left out, and so is a heading with nothing under it.
function pair(choices, label,    row, wend, peer, longer) {
    row = best_for_peer(choices)
    if (row == "") {
        return
    }
    if (heading != "") {
        text(20, y + 22, "heading", heading)
        heading = ""
        y += 32
    }
    wend = field(row, "wend") + 0
    peer = field(row, "peer") + 0
    longer = wend > peer ? wend : peer
    text(20, y + 12, "label", label)
    text(20, y + 27, "note", field(row, "goal") == "faster" ? figure(row, "ratio") : figure(row, "ratio") " the time")
    bar(y, wend / longer, ours, figure(row, "wend") ", wend")
    bar(y + 16, peer / longer, theirs, figure(row, "peer") ", " field(row, "against"))
    y += 40
}

END {
    text(20, 30, "title", "wend beside its peers, each in its fastest set-up")
    text(20, 50, "note", "Time on one thread; shorter is better. Each pair has its own scale. " hardware() ".")
    heading = "Moving one NPC for one frame"
    pair("move.plain.10k", "Fast path, 10,000 NPCs")
    pair("move.plain.listening", "The same, with arrival events")
    pair("move.surface", "Fast path, 10,000 NPCs")
    pair("move.crowd.demo move.crowd.tuned", "Fast path, 10,000 NPCs")
    pair("move.memcpy.frame", "Fast path, 1,000,000 NPCs")
    pair("move.bullet", "With collision, 1,000 NPCs")
    pair("avoid.town1k.time avoid.town1k-lean.time", "Avoiding, 1,000 in a town")
    pair("avoid.plaza.time avoid.plaza-lean.time", "Avoiding, 1,000 in a plaza")
    heading = "Individuals, for one frame"
    pair("rush.10k.crowd.frame", "10,000 with a goal each")
    pair("horde.plain.time", "10,000 chase one player")
    pair("horde.avoiding.time", "The same, avoiding each other")
    heading = "Finding a path"
    pair("path.town256.mean", "256 m town")
    pair("path.town256-changed.mean", "With crates and shut doors")
    pair("path.town1024.mean", "1,024 m town")
    pair("path.dungeon.mean path.dungeon.corners", "dungeon.obj")
    pair("path.maze512-2-5.mean", "Moving AI: a maze")
    pair("path.Milan_1_1024.mean", "Moving AI: Milan")
    pair("path.8room_000.mean", "Moving AI: rooms")
    heading = "Baking"
    pair("bake.town256.time bake.town256.monotone", "256 m town")
    pair("bake.town1024.time bake.town1024.monotone", "1,024 m town")
    pair("bake.dungeon.time bake.dungeon.monotone", "dungeon.obj")
    pair("change.crate.add", "After a crate is added")

    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" role=\"img\">\n", width, y + 10, width
    print "<title>Times of wend and its peers; docs/performance.md has them as tables</title>"
    print "<style>"
    print "text { font: 13px system-ui, sans-serif; fill: #1f2328 }"
    print ".title { font-size: 18px; font-weight: 600 }"
    print ".heading { font-size: 14px; font-weight: 600 }"
    print ".note { font-size: 12px; fill: #59636e }"
    print ".ours { font-size: 12px; font-weight: 600; fill: " ours " }"
    print "</style>"
    print "<rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"#ffffff\"/>"
    printf "%s</svg>\n", body
}
