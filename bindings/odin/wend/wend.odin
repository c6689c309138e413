// Generated from include/wend by scripts/bindings/generate.py. Do not edit.

// wend moves NPCs through 3D levels: level -> navgrid -> path -> route -> world -> positions and events.
package wend
