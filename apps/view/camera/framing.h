// The first view of a scene: what the camera frames, and the height of the cut, above which nothing is shown.
#ifndef WEND_VIEW_FRAMING_H
#define WEND_VIEW_FRAMING_H

#include "view/camera/camera.h"
#include "view/sim/sim.h"

// Aims a camera so that every stop, and the detail of the level below a cut, fill a picture of a view's size. It keeps
// its pitch, and unless it `may_turn`, its yaw.
void framing_fit(Camera* camera, const Sim* sim, const View* view, float cut, bool may_turn);

// A height just under the ceilings of a scene that plays mostly indoors. Infinite for any other.
float framing_cut(const Sim* sim);

#endif
