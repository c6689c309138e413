// See-through debug triangles.
uniform float opacity;

flat VARYING vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;

void main() {
    paint = color;
    gl_Position = project_nearer(position - eye, 1.0);
    gl_ClipDistance[0] = cut - position.y;
}
#else
void main() {
    result = vec4(paint.rgb, 1.0) * paint.a * opacity;
}
#endif
