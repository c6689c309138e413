// The hash and the stored size of something that seldom changes, kept so that it need not be read again.
#ifndef WEND_BASE_DIGEST_H
#define WEND_BASE_DIGEST_H

#include "wend/base.h"

#if defined(_MSC_VER)
#include <intrin.h>
#endif

typedef struct Digest {
    uint64_t hash;
    size_t size; // bytes in a snapshot; never 0
} Digest;

// A digest that is filled in by whoever first needs it. Several threads that only read a world may do so at once. They
// all find the same words, and no word is 0, so no lock is needed. All zero is unknown.
typedef struct DigestMemo {
    volatile long words[3];
} DigestMemo;

// The hash as a memo can keep it: two words of 31 bits, both odd.
static inline uint64_t digest_fit_hash(uint64_t hash) {
    return (hash & 0x7FFFFFFF7FFFFFFFU) | 0x100000001U;
}

static inline uint64_t memo_load(const DigestMemo* memo, uint32_t word) {
#if defined(_MSC_VER)
    return (uint64_t)memo->words[word];
#else
    return (uint64_t)__atomic_load_n(&memo->words[word], __ATOMIC_ACQUIRE);
#endif
}

// False if the digest is unknown.
static inline bool memo_recall(const DigestMemo* memo, Digest* digest) {
    const uint64_t words[3] = {memo_load(memo, 0), memo_load(memo, 1), memo_load(memo, 2)};
    *digest = (Digest){words[0] << 32U | words[1], (size_t)words[2]};
    return words[0] != 0 && words[1] != 0 && words[2] != 0;
}

// A digest that is too large for the words stays unknown.
static inline void memo_keep(DigestMemo* memo, Digest digest) {
    const long words[3] = {(long)(digest.hash >> 32U), (long)(digest.hash & INT32_MAX),
                           digest.size <= INT32_MAX ? (long)digest.size : 0};
    for (uint32_t i = 0; i < 3; i++) {
#if defined(_MSC_VER)
        (void)_InterlockedCompareExchange(&memo->words[i], words[i], 0);
#else
        long unknown = 0;
        (void)__atomic_compare_exchange_n(&memo->words[i], &unknown, words[i], false, __ATOMIC_ACQ_REL,
                                          __ATOMIC_ACQUIRE);
#endif
    }
}

#endif
