#pragma once

/// Compiles a hot loop once for each vector width; the loader picks the widest that the processor has.
#if !defined(__x86_64__) || defined(__clang__) || defined(__SANITIZE_THREAD__)
#define PILOTAGE_VECTORISED
#elif __GNUC__ >= 12
#define PILOTAGE_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define PILOTAGE_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#endif

/// Lets a function's sums be added in any order, so that they stay in vector registers. The order is still fixed
/// for one build on one processor.
#if defined(__clang__)
#define PILOTAGE_ANY_ORDER
#else
#define PILOTAGE_ANY_ORDER __attribute__((optimize("associative-math", "no-signed-zeros", "no-trapping-math")))
#endif
