// The panels over the picture.
#ifndef WEND_VIEW_HUD_H
#define WEND_VIEW_HUD_H

#include "view/render/overlay.h"
#include "view/viewer.h"

void hud_lay_out(Overlay* overlay, const Viewer* viewer, const View* view);

#endif
