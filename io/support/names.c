#include "support/names.h"

#include "wend/text.h"

#include <stdio.h>
#include <string.h>

// FNV-1a.
static uint32_t hash(const char* text) {
    uint32_t value = 2166136261U;
    for (; *text != '\0'; text++) {
        value = (value ^ (unsigned char)*text) * 16777619U;
    }
    return value;
}

// The slot that holds a name, or the free one that would.
static uint32_t* find_slot(const Names* names, const char* text) {
    const uint32_t mask = names->slot_count - 1;
    uint32_t at = hash(text) & mask;
    while (names->slots[at] != 0 && strcmp(names->items[names->slots[at] - 1].text, text) != 0) {
        at = (at + 1) & mask;
    }
    return &names->slots[at];
}

static bool grow(Arena* arena, Names* names) {
    Names larger = {.count = names->count, .slot_count = names->slot_count != 0 ? 2 * names->slot_count : 16};
    larger.items = wend__io_take(arena, larger.slot_count / 2, sizeof(Name));
    larger.slots = wend__io_take(arena, larger.slot_count, sizeof(uint32_t));
    if (larger.items == NULL || larger.slots == NULL) {
        return false;
    }
    for (uint32_t i = 0; names->items != NULL && i < names->count; i++) {
        larger.items[i] = names->items[i];
        *find_slot(&larger, larger.items[i].text) = i + 1;
    }
    *names = larger;
    return true;
}

const Name* wend__io_names_find(const Names* names, const char* text) {
    const uint32_t slot = names->count != 0 ? *find_slot(names, text) : 0;
    return slot != 0 ? &names->items[slot - 1] : NULL;
}

bool wend__io_names_set(Arena* arena, Names* names, const char* text, const void* value) {
    if ((names->items == NULL || names->count == names->slot_count / 2) && !grow(arena, names)) {
        return false;
    }
    uint32_t* slot = find_slot(names, text);
    if (*slot == 0) {
        *slot = ++names->count;
    }
    names->items[*slot - 1] = (Name){text, value};
    return true;
}

bool wend__io_names_keep(Arena* arena, Names* names, const char* text) {
    if (wend__io_names_find(names, text) != NULL) {
        return true;
    }
    const char* copy = wend__io_copy(arena, text, strlen(text));
    return copy != NULL && wend__io_names_set(arena, names, copy, NULL);
}

typedef struct HintMaker {
    wend_suggestion suggestion;
    Hint list;
    size_t length;
    uint32_t left_out;
} HintMaker;

static void offer(HintMaker* maker, const char* name) {
    const size_t room_for_ending = 64;
    wend_suggestion_offer(&maker->suggestion, name);
    if (maker->length + strlen(name) + room_for_ending > sizeof maker->list.text) {
        maker->left_out++;
        return;
    }
    maker->length += (size_t)snprintf(maker->list.text + maker->length, sizeof maker->list.text - maker->length, "%s%s",
                                      maker->length == 0 ? "the choices are " : ", ", name);
}

static Hint finish(const HintMaker* maker) {
    Hint hint = maker->list;
    if (maker->suggestion.best != NULL) {
        (void)snprintf(hint.text, sizeof hint.text, "did you mean '%s'?", maker->suggestion.best);
    } else if (maker->length == 0) {
        (void)snprintf(hint.text, sizeof hint.text, "there are none %s", maker->left_out ? "like it" : "at all");
    } else if (maker->left_out != 0) {
        (void)snprintf(hint.text + maker->length, sizeof hint.text - maker->length, " and %u more", maker->left_out);
    }
    return hint;
}

Hint wend__io_hint_names(const char* word, const Names* names) {
    HintMaker maker = {.suggestion = {.word = word}};
    for (uint32_t i = 0; i < names->count; i++) {
        offer(&maker, names->items[i].text);
    }
    return finish(&maker);
}

Hint wend__io_hint_words(const char* word, const char* const* words) {
    HintMaker maker = {.suggestion = {.word = word}};
    for (; *words != NULL; words++) {
        offer(&maker, *words);
    }
    return finish(&maker);
}
