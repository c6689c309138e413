// The soft shadow under a figure, which shows where it stands.
VARYING vec2 offset; // In radii.

#ifdef VERTEX
layout(location = 0) in vec4 leg_end;
layout(location = 1) in vec3 velocity;
layout(location = 2) in float height;
layout(location = 4) in vec3 acceleration;

void main() {
    vec3 feet = feet_on_leg(leg_end, velocity, acceleration);
    offset = quad_corner() * 2.0 - 1.0;
    vec2 aside = offset * 0.27 - sun.xz * 0.1;
    gl_Position = project_nearer(feet - eye + vec3(aside.x, 0.035, aside.y) * height, 1.0);
}
#else
void main() {
    result = vec4(0.05, 0.06, 0.14, 1.0) * 0.42 * (1.0 - smoothstep(0.35, 1.0, length(offset)));
}
#endif
