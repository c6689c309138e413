// Those who are too far, or too many, for sprites.
flat VARYING vec3 paint;

#ifdef VERTEX
layout(location = 0) in vec4 leg_end;
layout(location = 1) in vec3 velocity;
layout(location = 2) in float height;
layout(location = 3) in float character;
layout(location = 4) in vec3 acceleration;

uniform float sprite_reach;
uniform vec3 colors[16];

void main() {
    vec3 feet = feet_on_leg(leg_end, velocity, acceleration);
    vec3 place = feet - eye;
    float reach = dot(place, forward) / height;
    bool hidden = height == 0.0 || reach <= sprite_reach || feet.y >= cut;
    paint = hazed(colors[int(character)], place);
    gl_PointSize = clamp(0.4 * focal_length / reach, 2.0, 8.0);
    gl_Position = hidden ? vec4(2.0, 2.0, 2.0, 1.0) : project_nearer(place + vec3(0.0, 0.5 * height, 0.0), 3.0);
}
#else
void main() {
    result = vec4(paint, 1.0);
}
#endif
