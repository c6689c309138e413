// The head of the generated wend.c, in place of -ffp-contract=off: a fused multiply-add rounds differently, and results
// must be the same bits everywhere.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif
