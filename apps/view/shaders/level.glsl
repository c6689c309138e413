// The level, under a warm sun and a cool sky.
VARYING vec3 place;
flat VARYING vec4 paint;
flat VARYING vec3 normal;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec3 face_normal;

void main() {
    place = position - eye;
    paint = color;
    // Real levels have faces of either winding, so the side that is seen is the outside.
    normal = dot(face_normal, place) > 0.0 ? -face_normal : face_normal;
    gl_Position = projection * vec4(place, 1.0);
    gl_ClipDistance[0] = cut - position.y;
}
#else
const int SUN_TAPS = 6;
const int SKY_TAPS = 12;

// Points spread evenly over the unit disc, by the golden angle.
vec2 spiral(int index, int count) {
    float angle = 2.39996 * float(index);
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

float sunlight() {
    vec3 at = (sun_matrix * vec4(place + (normal * 3.0 + sun) * sun_texel, 1.0)).xyz;
    float texel = 2.0 / float(textureSize(sun_map, 0).x);
    float sum = 0.0;
    for (int i = 0; i < SUN_TAPS; i++) {
        sum += reached(sun_map, at + vec3(spiral(i, SUN_TAPS) * 1.6 * texel, 0.0));
    }
    return sum / float(SUN_TAPS) * max(dot(normal, sun), 0.0);
}

// How many points of a cone over the surface have nothing above them. It darkens corners and the feet of walls.
float skylight() {
    float reach = max(0.9 * body_height, 16.0 * sun_texel);
    float sum = 0.0;
    for (int i = 0; i < SKY_TAPS; i++) {
        vec2 aside = spiral(i, SKY_TAPS) * reach;
        vec3 point = place + vec3(aside.x, 0.0, aside.y) + normal * (length(aside) + 6.0 * sun_texel);
        sum += reached(sky_map, (sky_matrix * vec4(point, 1.0)).xyz);
    }
    return sum / float(SKY_TAPS);
}

// Lines a step apart, which fade before they get too dense to draw.
float grid(vec3 point, float spacing) {
    vec3 cell = point / spacing;
    vec3 width = fwidth(cell) + 1e-6;
    vec3 line = max(1.0 - abs(fract(cell + 0.5) - 0.5) / width, 0.0) * (1.0 - smoothstep(0.04, 0.22, width));
    line *= step(abs(normal), vec3(0.7));
    return max(line.x, max(line.y, line.z));
}

// Without a colour of its own a level is a blockout: pale floors and stone walls, with a grid for scale.
vec3 blockout() {
    vec3 color = mix(vec3(0.68, 0.66, 0.65), vec3(0.84, 0.82, 0.77), smoothstep(0.45, 0.8, normal.y));
    float spacing = exp2(round(log2(body_height / 1.8)));
    vec3 point = place + mod(eye, 8.0 * spacing);
    return color * (1.0 - 0.08 * grid(point, spacing) - 0.08 * grid(point, 8.0 * spacing));
}

void main() {
    vec3 surface = pow(mix(blockout(), paint.rgb, paint.a), vec3(2.2));
    vec3 sky = mix(vec3(0.33, 0.30, 0.29), vec3(0.40, 0.47, 0.62), 0.5 + 0.5 * normal.y);
    sky *= 1.0 + 0.18 * normal.z; // Walls that meet in shade still differ.
    vec3 light = dimmed(sky) * mix(0.5, 1.0, skylight()) + sun_color * sunlight();
    vec3 color = surface * light;
    color /= pow(1.0 + pow(color, vec3(6.0)), vec3(1.0 / 6.0)); // Rolls off what would clip.
    result = vec4(hazed(pow(color, vec3(1.0 / 2.2)), place), 1.0);
}
#endif
