#pragma once

// Only code between these two macros is compiled for AVX2. A flag for the whole file would also
// apply to the inline functions of every header, and the linker might keep those copies for use on
// a processor that cannot run them. So put no #include between the two.

#include <immintrin.h>

#ifdef __FAST_MATH__
#error "These files divide integers exactly as doubles, which needs -fno-fast-math."
#endif

#ifdef __clang__
#define ACTIONNET_BEGIN_AVX2 \
  _Pragma("clang attribute push(__attribute__((target(\"avx2,bmi,bmi2\"))), apply_to = function)")
#define ACTIONNET_END_AVX2 _Pragma("clang attribute pop")
#else
#define ACTIONNET_BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,bmi,bmi2\")")
#define ACTIONNET_END_AVX2 _Pragma("GCC pop_options")
#endif
