// A figure, as a billboard with one cell of its character's sheet.
uniform sampler2DArray image;

VARYING vec3 texel;
flat VARYING vec3 place;
flat VARYING vec3 light;

#ifdef VERTEX
layout(location = 0) in vec4 leg_end;
layout(location = 1) in vec3 velocity;
layout(location = 2) in float height;
layout(location = 3) in vec3 cell; // Direction, pose and character.
layout(location = 4) in vec3 acceleration;

uniform vec2 cells;      // Across and down a sheet.
uniform vec3 cell_shape; // Its width, its height and how far up the feet are, in heights of the figure.

void main() {
    vec3 feet = feet_on_leg(leg_end, velocity, acceleration);
    vec2 corner = quad_corner();
    vec2 offset = (vec2(corner.x - 0.5, corner.y) * cell_shape.xy - vec2(0.0, cell_shape.z)) * height;
    place = feet - eye;
    texel = vec3((cell.xy + corner) / cells, cell.z);

    // It faces the camera, but has the depth of someone upright, or its head would sink into the wall behind.
    gl_Position = projection * vec4(place + right * offset.x + up * offset.y, 1.0);
    vec4 upright = projection * vec4(place + vec3(0.0, offset.y, 0.0) - forward * 0.2 * height, 1.0);
    gl_Position.z = upright.z / max(upright.w, 0.5 * near) * gl_Position.w;

    float sunlit = 0.0;
    for (int i = 1; i <= 4; i++) {
        sunlit += 0.25 * reached(sun_map, (sun_matrix * vec4(place + vec3(0.0, 0.2 * float(i) * height, 0.0), 1.0)).xyz);
    }
    light = mix(vec3(0.72, 0.75, 0.85), vec3(1.04, 1.02, 0.97), sunlit);
    light *= mix(vec3(1.0), vec3(0.76, 0.79, 0.90), night); // Less than the level, so that they stand out.
}
#else
void main() {
    vec4 color = texture(image, texel, -0.4);
    if (color.a < 0.02) {
        discard;
    }
    result = vec4(hazed(color.rgb / color.a * light, place), 1.0) * color.a;
}
#endif
