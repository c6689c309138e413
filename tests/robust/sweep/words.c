// Names, times and text.
#include "robust/sweep/sweep.h"

// Any value has a name, if only "unknown".
#define SWEEP_NAME(function, type) SWEEP_QUERY(function, ((type)any_whole(1)), [0] != '\0')

void sweep_words(void** state) {
    (void)state;
    SWEEP_NAME(wend_fault_kind_name, wend_fault_kind)
    SWEEP_NAME(wend_cause_name, wend_cause)
    SWEEP_NAME(wend_event_kind_name, wend_event_kind)
    SWEEP_NAME(wend_link_kind_name, wend_link_kind)
    SWEEP_NAME(wend_path_status_name, wend_path_status)
    SWEEP_NAME(wend_adaptation_kind_name, wend_adaptation_kind)
    SWEEP_NAME(wend_level_feature_name, wend_level_feature)
    SWEEP_NAME(wend_kernel_name, wend_kernel)
    SWEEP_NAME(wend_finding_kind_name, wend_finding_kind)
    SWEEP_QUERY(wend_kernel_is_available, ((wend_kernel)whole(WEND_KERNEL_SCALAR)), )
    assert_false(CALL(wend_link_is_ledge, ((wend_link){0})));
    SWEEP_QUERY(wend_ticks_from_seconds, (any_number(1)), > 0)
    assert_true(isfinite(CALL(wend_ticks_to_seconds, (INT64_MIN))));
    assert_non_null(strchr(CALL(wend_version, ()), '.'));

    double value = 0;
    SWEEP_QUERY(wend_text_to_number, (NEED("1.5"), 3, NEED(&value)), )
    SWEEP_QUERY(wend_text_to_hour, (NEED("6:30"), NEED(&value)), )
    for (sweep_begin("wend_suggestion_offer"); sweep_next();) {
        wend_suggestion suggestion = {.word = NEED("sped")};
        wend_suggestion_offer(NEED(&suggestion), NEED("speed"));
        judge_answer(suggestion.best != NULL);
    }
    assert_swept_clean();
}
