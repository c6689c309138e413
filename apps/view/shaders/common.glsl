// What every shader starts with. A `place` is a point less the eye, which keeps floats precise far from the origin.
// Colours leave with their alpha multiplied in.

layout(std140) uniform Frame {
    mat4 projection; // From a place to clip space.
    mat4 sun_matrix; // From a place to the clip space of each light.
    mat4 sky_matrix;
    vec3 eye;
    float cut; // The height above which nothing is drawn.
    vec3 right;
    float focal_length; // The pixels that a metre takes, a metre ahead.
    vec3 up;
    float haze_distance;
    vec3 forward;
    float body_height; // The scale of the level.
    vec3 sun;          // Toward it.
    float sun_texel;   // Metres.
    vec2 viewport;     // Pixels.
    float near;
    float night;    // From 0 by day to 1. The sun is then the moon.
    vec3 sun_color; // Linear.
};

uniform sampler2DShadow sun_map;
uniform sampler2DShadow sky_map;

vec3 haze() {
    return mix(vec3(0.84, 0.89, 0.93), vec3(0.15, 0.19, 0.33), night);
}

// A colour of the sky, as the hour leaves it.
vec3 dimmed(vec3 color) {
    return color * mix(vec3(1.0), vec3(0.20, 0.24, 0.38), night);
}

// 1 where a light reaches a place and 0 where it does not. Shadows fade out toward the edge of the map.
float reached(sampler2DShadow map, vec3 at) {
    float edge = smoothstep(0.92, 1.0, max(abs(at.x), abs(at.y)));
    return max(textureLod(map, vec3(at.xy, min(at.z, 0.999)) * 0.5 + 0.5, 0.0), edge);
}

vec3 hazed(vec3 color, vec3 place) {
    float amount = length(place) / haze_distance;
    return mix(haze(), color, exp(-amount * amount * 2.0));
}

#ifdef VERTEX
uniform float seconds; // The clock, from the same origin as the legs' times.

// Where the feet are now. A leg's end is a point and a time.
vec3 feet_on_leg(vec4 leg_end, vec3 velocity, vec3 acceleration) {
    float time = min(seconds - leg_end.w, 0.0);
    return leg_end.xyz + (velocity + acceleration * time / 2.0) * time;
}

// The corner of an instanced quad, from (0, 0) to (1, 1).
vec2 quad_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}

// Clip space for a place that is drawn as if it were some pixels nearer, so that it wins against what it lies on.
vec4 project_nearer(vec3 place, float pixels) {
    return projection * vec4(place * (1.0 - pixels / focal_length), 1.0);
}
#else
out vec4 result;
#endif
