// The level as a light sees it.
#ifdef VERTEX
layout(location = 0) in vec3 position;

uniform mat4 matrix;
uniform vec3 origin;

void main() {
    gl_Position = matrix * vec4(position - origin, 1.0);
    gl_ClipDistance[0] = cut - position.y;
}
#else
void main() {
}
#endif
