// Rays and moving capsules against shapes, in double precision.
#ifndef WEND_COLLIDE_CAST_H
#define WEND_COLLIDE_CAST_H

#include "level/shape.h"

typedef struct Hit {
    Vec point, normal;
    double fraction;
    ShapeRef shape;
} Hit;

typedef struct Capsule {
    Vec a, b;
    double radius;
} Capsule;

// Finds the first shape on the segment. The hit's fraction is 1 if there is none.
bool wend__cast_ray(Shapes shapes, Vec from, Vec to, Hit* hit);

// Stops the capsule where it touches, but ignores a shape that it would graze by no more than `graze` metres.
bool wend__cast_capsule(Shapes shapes, Capsule capsule, Vec translation, double graze, Hit* hit);

// The same for a very thin capsule, which also ignores the shapes that its axis starts in.
bool wend__cast_needle(Shapes shapes, Capsule needle, Vec translation, double graze, Hit* hit);

// Whether any shape is within `radius` of the axis of an upright capsule whose feet go straight from one place to
// another. `axis` is the heights of the axis's ends above the feet.
bool wend__shapes_near_way(Shapes shapes, Vec from, Vec to, Range axis, double radius);

#endif
