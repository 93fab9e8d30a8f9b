// A network with two hidden layers, trained by Adam, in the file format that the site reads.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <numeric>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "chance.hpp"

// A struct of floats that knows their names, which are those that the site's bot uses.
#define FEATURES(Name, ...)                             \
  struct Name {                                         \
    float __VA_ARGS__;                                  \
    static std::string names() { return #__VA_ARGS__; } \
  }

template <class... Parts>
struct Joined : Parts... {
  static std::string names() { return ((Parts::names() + " ") + ...); }
};

template <int In, int Out>
class Layer {
 public:
  explicit Layer(float scale = std::sqrt(2.f / In)) {
    for (int i = 0; i < In; i++)
      for (float& weight : weights[i]) weight = normal() * scale;
  }

  void forward(const float* in, float* out) const {
    Row sums = weights[In];
    for (int i = 0; i < In; i++)
#pragma omp simd
      for (int o = 0; o < Out; o++) sums[o] += in[i] * weights[i][o];
    std::copy(sums.begin(), sums.end(), out);
  }

  // `pull` is the way that the outputs should move; `pull_in` receives the same for the inputs.
  void backward(const float* in, const float* pull, float* pull_in) {
    Row row;
    std::copy_n(pull, Out, row.begin());
    for (int i = 0; i <= In; i++) {
      float value = i < In ? in[i] : 1;
#pragma omp simd
      for (int o = 0; o < Out; o++) gradient[i][o] += value * row[o];
    }
    for (int i = 0; pull_in && i < In; i++)
      pull_in[i] = std::inner_product(row.begin(), row.end(), weights[i].begin(), 0.f);
  }

  void step(float rate) {
    steps++;
    float mean_scale = 1 - std::pow(0.9f, steps), square_scale = 1 - std::pow(0.995f, steps);
    for (int i = 0; i <= In; i++)
      for (int o = 0; o < Out; o++) {
        float pull = std::exchange(gradient[i][o], 0);
        mean[i][o] += 0.1f * (pull - mean[i][o]);
        square[i][o] += 0.005f * (pull * pull - square[i][o]);
        float move = mean[i][o] / mean_scale / (std::sqrt(square[i][o] / square_scale) + 1e-5f);
        weights[i][o] += rate * (move - 0.003f * weights[i][o]);
      }
  }

  void write(std::ostream& file, const std::vector<std::string>& names) const {
    for (int i = 0; i <= In; i++) {
      file << (i == In ? "bias" : names.empty() ? "unit" : names[i]);
      for (float weight : weights[i]) file << ' ' << weight;
      file << '\n';
    }
  }

  // A feature that the file lacks starts with no weight, so new ones can be added to old weights.
  void read(std::istream& file, const std::vector<std::string>& names) {
    weights = {};
    std::string name;
    for (int line = 0; name != "bias"; line++) {
      if (!(file >> name)) throw std::runtime_error("A weights file ends too soon.");
      int row = names.empty() ? line : std::ranges::find(names, name) - names.begin();
      if (row >= In && name != "bias") throw std::runtime_error("Unknown input: " + name);
      for (float& weight : weights[name == "bias" ? In : row]) file >> weight;
    }
  }

 private:
  using Row = std::array<float, Out>;
  std::array<Row, In + 1> weights{}, gradient{}, mean{}, square{};  // the last row is the bias
  int steps = 0;
};

template <class Input, int Width, int Outputs = 1>
class Network {
 public:
  using Output = std::array<float, Outputs>;

  Output operator()(const Input& input) {
    latest = std::bit_cast<decltype(latest)>(input);
    Output output;
    first.forward(latest.data(), wide.data());
    for (float& value : wide) value = std::max(value, LEAK * value);
    second.forward(wide.data(), narrow.data());
    for (float& value : narrow) value = std::max(value, LEAK * value);
    last.forward(narrow.data(), output.data());
    return output;
  }

  // Asks that the latest output move this way, at the next `step`.
  void pull(const Output& way) {
    float narrow_pull[NARROW], wide_pull[Width];
    last.backward(narrow.data(), way.data(), narrow_pull);
    for (int i = 0; i < NARROW; i++) narrow_pull[i] *= narrow[i] > 0 ? 1 : LEAK;
    second.backward(wide.data(), narrow_pull, wide_pull);
    for (int i = 0; i < Width; i++) wide_pull[i] *= wide[i] > 0 ? 1 : LEAK;
    first.backward(latest.data(), wide_pull, nullptr);
  }

  void step(float rate) { first.step(rate), second.step(rate), last.step(rate); }

  void save(const std::filesystem::path& path) const {
    std::ofstream file(path);
    file.precision(4);
    first.write(file << std::fixed, names());
    second.write(file << '\n', {});
    last.write(file << '\n', {});
    if (!file.flush()) throw std::runtime_error("Cannot write " + path.string());
  }

  void load(const std::filesystem::path& path) {
    std::ifstream file(path);
    first.read(file, names()), second.read(file, {}), last.read(file, {});
  }

 private:
  static constexpr int INPUTS = sizeof(Input) / sizeof(float), NARROW = 16;
  static constexpr float LEAK = 0.05f;

  static std::vector<std::string> names() {
    std::string text = Input::names();
    std::ranges::replace(text, ',', ' ');
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
  }

  Layer<INPUTS, Width> first;
  Layer<Width, NARROW> second;
  Layer<NARROW, Outputs> last{0.1f};
  std::array<float, INPUTS> latest;
  std::array<float, Width> wide;
  std::array<float, NARROW> narrow;
};
