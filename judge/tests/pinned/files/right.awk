# Saving The Universe Again: swap the last CS until the shield holds.
function damage(program,    at, strength, total) {
    strength = 1
    for (at = 1; at <= length(program); at++) {
        if (substr(program, at, 1) == "C") strength *= 2; else total += strength
    }
    return total
}
NR > 1 {
    for (swaps = 0; damage($2) > $1 && match($2, /.*CS/); swaps++) {
        $2 = substr($2, 1, RLENGTH - 2) "SC" substr($2, RLENGTH + 1)
    }
    print "Case #" NR - 1 ": " (damage($2) > $1 ? "IMPOSSIBLE" : swaps)
}
