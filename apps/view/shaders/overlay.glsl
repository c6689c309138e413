// Glyphs and rounded boxes.
uniform sampler2D image;

VARYING vec2 texel;
VARYING vec2 offset;     // Pixels from the middle.
flat VARYING vec3 shape; // Half the size, and the corners' radius.
flat VARYING vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec4 rectangle;
layout(location = 1) in vec4 texels;
layout(location = 2) in vec4 color;
layout(location = 3) in float rounding;

void main() {
    vec2 corner = quad_corner();
    texel = (texels.xy + corner * texels.zw) / vec2(textureSize(image, 0));
    offset = (corner - 0.5) * rectangle.zw;
    shape = vec3(rectangle.zw / 2.0, rounding);
    paint = color;
    gl_Position = vec4(((rectangle.xy + corner * rectangle.zw) / viewport * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
void main() {
    float outside = length(max(abs(offset) - shape.xy + shape.z, 0.0)) - shape.z;
    float coverage = shape.z > 0.0 ? clamp(0.5 - outside, 0.0, 1.0) : 1.0;
    // Light text on dark looks thin when it is blended without regard to gamma.
    result = vec4(paint.rgb, 1.0) * paint.a * coverage * pow(texture(image, texel).r, 0.8);
}
#endif
