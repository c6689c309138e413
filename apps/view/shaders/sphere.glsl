// Debug spheres, as shaded discs that face the camera.
uniform float least_radius; // Pixels.
uniform float opacity;

flat VARYING vec4 paint;
VARYING vec2 offset; // In radii.

#ifdef VERTEX
layout(location = 0) in vec3 center;
layout(location = 1) in float radius;
layout(location = 2) in vec4 color;

void main() {
    vec3 place = center - eye;
    float pixel = max(dot(place, forward), near) / focal_length;
    float size = max(radius, least_radius * pixel);
    offset = (quad_corner() * 2.0 - 1.0) * (1.0 + pixel / size);
    paint = color;
    gl_Position = project_nearer(place + (right * offset.x + up * offset.y) * size, 2.0 * size / pixel);
    gl_ClipDistance[0] = cut - center.y;
}
#else
void main() {
    float reach = length(offset);
    vec3 normal = vec3(offset, sqrt(max(1.0 - reach * reach, 0.0)));
    float light = 0.72 + 0.33 * dot(normal, vec3(-0.4, 0.55, 0.73));
    float coverage = clamp((1.0 - reach) / fwidth(offset.x) + 0.5, 0.0, 1.0);
    result = vec4(paint.rgb * light, 1.0) * paint.a * opacity * coverage;
}
#endif
