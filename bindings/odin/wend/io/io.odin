// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// The second library, wend::io: levels, scenes and query lists from files. It needs the libraries that docs/install.md
// lists.
//
// A message about a file starts with "file:line:column: ", or with "file: " where the format has no lines. Text may be
// UTF-8 or UTF-16, with any line ends. The allocator of a definition is used for everything except what those libraries
// allocate.
package wend_io
