// Spreads of a set's hidden cards over the seats, and fitting them to the hand sizes.
// The method is that of games/deduction/teams/{spreads,hand_sizes}.py, always approximating.
#pragma once
#include <bit>
#include <cmath>
#include <map>
#include <span>
#include <vector>

#include "game.hpp"

using BySeat = float __attribute__((vector_size(SEATS * sizeof(float))));
using Matrix = std::array<BySeat, SEATS>;
using BySubset = std::array<signed char, 128>;  // the viewer has no hidden cards: 7 seats at most

inline float total(BySeat v) { return v[0] + v[1] + v[2] + v[3] + v[4] + v[5] + v[6] + v[7]; }

inline BySubset subset_sums(BySeat counts) {
  BySubset sums{};
  for (unsigned subset = 1; subset < sums.size(); subset++)
    sums[subset] = sums[subset & (subset - 1)] + counts[std::countr_zero(subset)];
  return sums;
}

struct Spread {
  BySeat cards;
  std::array<char, SEATS> counts;
  std::array<short, SEATS> with_one_more;
  BySubset by_subset;
};

struct Spreads {
  std::vector<Spread> all{Spread{}};
  int first_of_size[SIZE + 2]{0, 1};

  explicit Spreads(int seats) {
    std::map<std::array<char, SEATS>, int> numbers;
    for (int size = 0; size < SIZE; size++) {
      for (int number = first_of_size[size]; number < first_of_size[size + 1]; number++)
        for (int seat = 0; seat < seats; seat++) {
          Spread more = all[number];
          more.counts[seat]++, more.cards[seat]++, more.by_subset = subset_sums(more.cards);
          auto [found, is_new] = numbers.emplace(more.counts, all.size());
          if (is_new) all.push_back(more);
          all[number].with_one_more[seat] = found->second;
        }
      first_of_size[size + 2] = all.size();
    }
  }

  static const Spreads& over(int seats) {
    static std::map<int, Spreads> made;
    return made.try_emplace(seats, seats).first->second;
  }
};

struct Candidate {
  const Spread* spread;
  float chance;
};
using Candidates = std::vector<Candidate>;  // of one set

class HandSizes {
 public:
  HandSizes(std::span<Candidates> sets, BySeat room, int seats)
      : sets(sets), room(room), seats(seats) {}

  // Turns each candidate's weight into its chance, dropping those that no deal has.
  void fit() {
    drop_misfits();
    BySeat logarithms{};
    for (int s = 0; s < seats; s++) logarithms[s] = std::log(room[s]);
    favour(logarithms);
    for (int tries = 0; tries < 30 && fill_on_average(0.1f); tries++) continue;
    for (size_t set = 0; set < sets.size(); set++) allow_for_the_others(set);
    for (int tries = 0; tries < 30 && fill_on_average(0.01f); tries++) continue;
  }

 private:
  void drop_misfits() {
    int subsets = std::max(32, 1 << seats);
    BySubset spare = subset_sums(room), most[SETS];
    for (size_t set = 0; set < sets.size(); set++) {
      BySubset fewest;
      fewest.fill(SIZE);
      for (auto [spread, _] : sets[set])
        for (int from = 0; from < subsets; from += 32)
#pragma omp simd
          for (int i = from; i < from + 32; i++)
            fewest[i] = std::min(fewest[i], spread->by_subset[i]);
      for (int i = 0; i < subsets; i++) spare[i] -= most[set][i] = fewest[i];
    }
    for (size_t set = 0; set < sets.size(); set++) {
      for (int i = 0; i < subsets; i++) most[set][i] += spare[i];
      std::erase_if(sets[set], [&](Candidate candidate) {
        char over = 0;
        for (int from = 0; from < subsets; from += 32)
          for (int i = 0; i < 32; i++)
            over |= candidate.spread->by_subset[from + i] > most[set][from + i];
        return over;
      });
    }
  }

  template <class Factor>
  static void reweigh(Candidates& candidates, Factor factor) {
    float sum = 0;
    for (auto& [spread, chance] : candidates) sum += chance = chance * factor(*spread) + 1e-30f;
    for (auto& candidate : candidates) candidate.chance /= sum;
  }

  void favour(BySeat logarithms) {
    float powers[SEATS][SIZE + 1];
    for (int s = 0; s < seats; s++) {
      float factor = std::exp(logarithms[s]);
      powers[s][0] = 1;
      for (int n = 0; n < SIZE; n++) powers[s][n + 1] = powers[s][n] * factor;
    }
    for (Candidates& candidates : sets)
      reweigh(candidates, [&](const Spread& spread) {
        float factor = 1;
        for (int s = 0; s < seats; s++) factor *= powers[s][int(spread.counts[s])];
        return factor;
      });
  }

  // One step of Newton's method, if one is needed.
  bool fill_on_average(float within) {
    BySeat shortfall = room, step{};
    covariance = {};
    for (size_t set = 0; set < sets.size(); set++) {
      BySeat mean{};
      Matrix products{};
      for (auto [spread, chance] : sets[set]) {
        BySeat share = spread->cards * chance;
        mean += share;
        for (int s = 0; s < SEATS - 1; s++) products[s] += share * spread->cards[s];
      }
      shortfall -= means[set] = mean;
      for (int s = 0; s < seats; s++) covariance[s] += own[set][s] = products[s] - mean * mean[s];
    }
    if (largest(shortfall) < within) return false;
    Matrix precision = inverse(covariance);
    for (int s = 0; s < seats; s++) step += precision[s] * shortfall[s];
    favour(step / std::max(1.f, largest(step)));
    return true;
  }

  void allow_for_the_others(int set) {
    Matrix others = covariance;
    for (int s = 0; s < seats; s++) others[s] -= own[set][s];
    Matrix precision = inverse(others);
    reweigh(sets[set], [&](const Spread& spread) {
      BySeat offset = spread.cards - means[set], pull{};
      for (int s = 0; s < SEATS - 1; s++) pull += precision[s] * offset[s];
      return std::exp(-0.5f * std::clamp(total(pull * offset), 0.f, 60.f));
    });
  }

  Matrix inverse(Matrix matrix) const {
    for (int s = 0; s < seats; s++) matrix[s][s] += 0.02f;
    for (int s = 0; s < seats; s++) {
      BySeat unit{};
      unit[s] = 1;
      float pivot = matrix[s][s];
      matrix[s] = (unit > 0 ? unit : matrix[s]) / pivot;
      for (int row = 0; row < seats; row++)
        if (row != s) matrix[row] = (unit > 0 ? 0 : matrix[row]) - matrix[row][s] * matrix[s];
    }
    return matrix;
  }

  float largest(BySeat values) const {
    float most = 0;
    for (int s = 0; s < seats; s++) most = std::max(most, std::abs(values[s]));
    return most;
  }

  std::span<Candidates> sets;
  BySeat room, means[SETS];
  Matrix covariance, own[SETS];
  int seats;
};
