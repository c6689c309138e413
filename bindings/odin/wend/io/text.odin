// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// Numbers and names as people type them, so that a program's flags can read like the files do. Part of wend::io.
package wend_io

// Reads `len(text)` bytes as one finite decimal number, such as -1, .5 or 2e3. The locale makes no difference.
text_to_number :: proc(text: string) -> (number: f64, ok: bool) {
	ok = wend_text_to_number(raw_data(text), len(text), &number)
	return
}

// Reads a time of day as hours from 0 to 24: 6, 6.5, 6:30, 06:30:15, 24:00 or 6:30 pm. Refuses the likes of 6.30, which
// some write for 6:30.
text_to_hour :: proc(text: cstring) -> (hour: f64, ok: bool) {
	ok = wend_text_to_hour(text, &hour)
	return
}

// The search for what a mistyped word was meant to be. Set `word`, and leave the rest zero.
Suggestion :: struct {
	// What was typed.
	word: cstring,
	// The nearest candidate so far, or null while none is near enough.
	best: cstring,
	// The edit distance between `word` and `best`, ignoring case.
	distance: u32,
	_: [3]u32,
}

// Keeps `candidate`, without copying it, if it is a likely meaning of the word and nearer than earlier candidates.
suggestion_offer :: proc(suggestion: ^Suggestion, candidate: cstring) {
	wend_suggestion_offer(suggestion, candidate)
}
