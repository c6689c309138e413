// The whole picture, as the sky or as the face of the cut.
uniform float is_cap;

VARYING vec3 ray;

#ifdef VERTEX
void main() {
    vec2 corner = quad_corner() * 2.0 - 1.0;
    vec2 aside = corner * viewport / (2.0 * focal_length);
    ray = forward + right * aside.x + up * aside.y;
    gl_Position = vec4(corner, 0.0, 1.0);
}
#else
void main() {
    float rise = normalize(ray).y;
    vec3 beyond = rise > 0.0 ? vec3(0.40, 0.62, 0.88) : vec3(0.25, 0.33, 0.46);
    result = vec4(mix(haze(), dimmed(beyond), smoothstep(0.0, rise > 0.0 ? 0.5 : 0.95, abs(rise))), 1.0);
    gl_FragDepth = 1.0;
    if (is_cap > 0.0) {
        vec4 on_cut = projection * vec4(ray * (cut - eye.y) / ray.y, 1.0);
        gl_FragDepth = on_cut.z / on_cut.w * 0.5 + 0.5;
        result = vec4(0.25, 0.26, 0.31, 1.0);
    }
}
#endif
