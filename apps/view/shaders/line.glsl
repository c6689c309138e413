// Debug lines as quads, since a core profile promises no line wider than a pixel.
uniform float width; // Pixels.
uniform float opacity;

flat VARYING vec4 paint;
noperspective VARYING float across; // Pixels from the middle.

#ifdef VERTEX
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;

// Moves an end that is behind the camera along the line, to just in front.
vec3 in_front(vec3 end, vec3 other) {
    float depth = dot(end, forward) - 1.1 * near;
    float other_depth = dot(other, forward) - 1.1 * near;
    return depth < 0.0 && other_depth > 0.0 ? mix(end, other, depth / (depth - other_depth)) : end;
}

void main() {
    vec2 corner = quad_corner();
    vec3 a = in_front(from - eye, to - eye);
    vec3 b = in_front(to - eye, from - eye);
    vec4 start = project_nearer(a, 2.0 + width);
    vec4 end = project_nearer(b, 2.0 + width);
    vec2 direction = normalize((end.xy / end.w - start.xy / start.w) * viewport + 1e-6);
    across = (corner.y - 0.5) * (width + 1.0);
    paint = color;
    gl_Position = corner.x > 0.0 ? end : start;
    gl_Position.xy += vec2(-direction.y, direction.x) * across * 2.0 / viewport * gl_Position.w;
    gl_ClipDistance[0] = cut - eye.y - (corner.x > 0.0 ? b.y : a.y);
}
#else
void main() {
    result = vec4(paint.rgb, 1.0) * paint.a * opacity * clamp((width + 1.0) / 2.0 - abs(across), 0.0, 1.0);
}
#endif
