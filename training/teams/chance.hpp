// The one source of randomness.
#pragma once
#include <random>

inline std::mt19937_64 generator;

inline float uniform() { return ((generator() >> 41) + 0.5f) / (1 << 23); }
inline bool sometimes(float chance) { return uniform() < chance; }
inline int below(int limit) { return generator() % limit; }
inline float normal() { return std::normal_distribution<float>()(generator); }
