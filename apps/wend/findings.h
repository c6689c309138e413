// A check's findings in a compiler's manner, or as JSON.
#ifndef WEND_APPS_FINDINGS_H
#define WEND_APPS_FINDINGS_H

#include "common/output.h"
#include "wend/check.h"

// The findings that are not warnings.
uint32_t count_faults(const wend_check* check);

void write_findings(Output* out, const wend_scene* scene, const wend_check* check, bool json);

#endif
