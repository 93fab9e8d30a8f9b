// A network with two hidden layers, in the file format that the site reads.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <numeric>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "chance.hpp"
#include "optimiser.hpp"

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

template <class Input>
std::vector<std::string> names_of() {
  std::string text = Input::names();
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

template <int In, int Out, int Shared = 0>
class Layer {
 public:
  explicit Layer(float scale = std::sqrt(2.f / In)) {
    for (int i = 0; i < In; i++)
      for (int o = 0; o < Out; o++) weights[i][o] = normal() * scale;
    note_new_weights();
  }

  // The first `Shared` inputs are often the same as last time, and then so is their sum.
  void forward(const float* in, float* out) {
    if (!Shared) {
      add<0, In>(in, weights[In], out);
      return;
    }
    if (is_stale || std::memcmp(in, shared_in.data(), sizeof shared_in)) {
      add<0, Shared>(in, weights[In], shared_sums.data());
      std::copy_n(in, Shared, shared_in.begin()), is_stale = false;
    }
    add<Shared, In>(in, shared_sums, out);
  }

  // `pull` is the way that the outputs should move; `pull_in` receives the same for the inputs.
  void backward(const float* in, const float* pull, float* pull_in) {
    Row row{};
    std::copy_n(pull, Out, row.begin());
    for (int i = 0; i <= In; i++) {
      float value = i < In ? in[i] : 1;
      for (int b = 0; b < BLOCKS; b++) blocks(gradient[i])[b] += value * blocks(row)[b];
    }
    if (!pull_in) return;
    std::fill_n(pull_in, In, 0);
    for (int o = 0; o < Out; o++)
      for (int i = 0; i < In; i++) pull_in[i] += row[o] * by_output[o][i];
  }

  void step(float rate) {
    optimiser.step(weights, gradient, rate);
    gradient = {};
    note_new_weights();
  }

  void write(std::ostream& file, const std::vector<std::string>& names) const {
    for (int i = 0; i <= In; i++) {
      file << (i == In ? "bias" : names.empty() ? "unit" : names[i]);
      for (int o = 0; o < Out; o++) file << ' ' << weights[i][o];
      file << '\n';
    }
  }

  // Features and units that the file lacks start with no effect, so old weights can be grown.
  void read(std::istream& file, const std::vector<std::string>& names) {
    std::string line, name;
    for (int number = 0; name != "bias"; number++) {
      if (!std::getline(file >> std::ws, line)) throw std::runtime_error("A file ends too soon.");
      std::istringstream words(line);
      words >> name;
      std::vector<float> given{std::istream_iterator<float>(words), {}};
      int row = names.empty() ? number : std::ranges::find(names, name) - names.begin();
      if ((row >= In && name != "bias") || given.size() > Out)
        throw std::runtime_error("These weights do not fit: " + name);
      if (!number)
        for (Row& all : weights) std::fill_n(all.begin(), given.size(), 0);
      std::ranges::copy(given, weights[name == "bias" ? In : row].begin());
    }
    note_new_weights();
  }

 private:
  static constexpr int LANES = __BIGGEST_ALIGNMENT__ / sizeof(float);
  static constexpr int BLOCKS = (Out + LANES - 1) / LANES;
  typedef float Block __attribute__((vector_size(__BIGGEST_ALIGNMENT__), may_alias));
  struct alignas(Block) Row : std::array<float, LANES * BLOCKS> {};  // padded with zeros

  static Block* blocks(Row& row) { return reinterpret_cast<Block*>(&row); }
  static const Block* blocks(const Row& row) { return reinterpret_cast<const Block*>(&row); }

  // Two sums at once, so that each need not wait for the last.
  template <int From, int To>
  void add(const float* in, const Row& start, float* out) const {
    Block even[BLOCKS], odd[BLOCKS]{};
    for (int b = 0; b < BLOCKS; b++) even[b] = blocks(start)[b];
    for (int i = From; i < To; i += 2)
      for (int b = 0; b < BLOCKS; b++) {
        even[b] += in[i] * blocks(weights[i])[b];
        if (i + 1 < To) odd[b] += in[i + 1] * blocks(weights[i + 1])[b];
      }
    for (int b = 0; b < BLOCKS; b++) even[b] += odd[b];
    std::memcpy(out, even, Out * sizeof(float));
  }

  void note_new_weights() {
    is_stale = true;
    for (int i = 0; i < In; i++)
      for (int o = 0; o < Out; o++) by_output[o][i] = weights[i][o];
  }

  float by_output[Out][In];
  std::array<float, Shared> shared_in;
  Row shared_sums{};
  bool is_stale;
  std::array<Row, In + 1> weights{}, gradient{};  // the last row is the bias
  Optimiser<In + 1, Out> optimiser;
};

template <class Input, int Width, int Outputs = 1, int NARROW = 16, int Shared = 0>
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
    first.write(file << std::fixed, names_of<Input>());
    second.write(file << '\n', {});
    last.write(file << '\n', {});
    if (!file.flush()) throw std::runtime_error("Cannot write " + path.string());
  }

  void load(const std::filesystem::path& path) {
    std::ifstream file(path);
    first.read(file, names_of<Input>()), second.read(file, {}), last.read(file, {});
  }

 private:
  static constexpr int INPUTS = sizeof(Input) / sizeof(float);
  static constexpr float LEAK = 0.05f;

  Layer<INPUTS, Width, Shared> first;
  Layer<Width, NARROW> second;
  Layer<NARROW, Outputs> last{0};
  std::array<float, INPUTS> latest;
  std::array<float, Width> wide;
  std::array<float, NARROW> narrow;
};
