// Turns a layer's gradients into steps. Most features rise and fall together, and plain gradients
// mostly point that one way; so each is divided by the covariance of its rows and of its columns.
#pragma once
#include <algorithm>
#include <cmath>
#include <utility>

template <int Size>
struct Covariance {
  float sums[Size][Size]{}, inverse[Size][Size];

  // With more `damping`, directions that are seldom seen move less. 1 is the mean variance.
  void invert(float damping) {
    float trace = 1e-12f;
    for (int i = 0; i < Size; i++) trace += sums[i][i];
    for (int i = 0; i < Size; i++)
      for (int j = 0; j < Size; j++) inverse[i][j] = sums[i][j] * Size / trace + damping * (i == j);
    for (int i = 0; i < Size; i++) {
      float pivot = std::exchange(inverse[i][i], 1);
      for (float& value : inverse[i]) value /= pivot;
      for (int row = 0; row < Size; row++) {
        if (row == i) continue;
        float factor = std::exchange(inverse[row][i], 0);
        for (int j = 0; j < Size; j++) inverse[row][j] -= factor * inverse[i][j];
      }
    }
  }
};

template <int Rows, int Columns>
class Optimiser {
 public:
  // A weight moves by about `rate` at most.
  void step(auto& weights, const auto& gradient, float rate) {
    const float fresh = std::max(1.f / ++steps, 0.01f);
    note(gradient, fresh);
    float halfway[Rows][Columns]{}, way[Rows][Columns]{}, squares = 0;
    for (int i = 0; i < Rows; i++) {
      for (int j = 0; j < Rows; j++)
        for (int o = 0; o < Columns; o++) halfway[i][o] += rows.inverse[i][j] * gradient[j][o];
      for (int p = 0; p < Columns; p++)
        for (int o = 0; o < Columns; o++) way[i][o] += halfway[i][p] * columns.inverse[p][o];
      for (float value : way[i]) squares += value * value;
    }
    mean_square += fresh * (squares / Rows / Columns - mean_square);
    for (int i = 0; i < Rows; i++)
      for (int o = 0; o < Columns; o++) {
        momentum[i][o] += 0.1f * (way[i][o] / (std::sqrt(mean_square) + 1e-9f) - momentum[i][o]);
        weights[i][o] += rate * (momentum[i][o] - 0.003f * weights[i][o]);
      }
  }

 private:
  void note(const auto& gradient, float fresh) {
    for (int i = 0; i < Rows; i++)
      for (int j = 0; j < Rows; j++) {
        float product = 0;
        for (int o = 0; o < Columns; o++) product += gradient[i][o] * gradient[j][o];
        rows.sums[i][j] += fresh * (product - rows.sums[i][j]);
      }
    for (int o = 0; o < Columns; o++) {
      for (float& sum : columns.sums[o]) sum *= 1 - fresh;
      for (int i = 0; i < Rows; i++)
        for (int p = 0; p < Columns; p++)
          columns.sums[o][p] += fresh * gradient[i][o] * gradient[i][p];
    }
    rows.invert(0.6f), columns.invert(3);
  }

  Covariance<Rows> rows;
  Covariance<Columns> columns;
  float momentum[Rows][Columns]{}, mean_square = 0;
  int steps = 0;
};
