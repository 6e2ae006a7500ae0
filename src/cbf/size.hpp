// How many counters a table has (m), and how many positions a key has (k).
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <stdexcept>

namespace cbf {
namespace detail {

// The least whole number from `low` that suffices, or `high` if none before it does.
double least_that(const auto& suffices, double low, double high) {
  while (low < high) {
    const double middle = std::floor((low + high) / 2);
    if (suffices(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace detail

class Size {
 public:
  static constexpr std::uint64_t max_m = std::uint64_t{1} << 36;
  static constexpr unsigned max_k = 256;

  // Throws std::invalid_argument, naming the argument, if one is out of range.
  static Size exact(std::uint64_t m, std::uint64_t k) {
    require(m >= 1 && m <= max_m,
            "m is out of range; use 1 to 4294967296 (68719476736 with a hash of 64 bits or more)");
    require(k >= 1 && k <= max_k, "k is out of range; use 1 to 256");
    return {m, static_cast<unsigned>(k)};
  }

  // A size whose false-positive rate is `rate` once it holds `items` distinct keys.
  // Throws std::invalid_argument, naming the argument, if there is none.
  static Size optimal(std::uint64_t items, double rate) {
    require(items >= 1, "items is out of range; use 1 or more");
    require(rate > 0 && rate < 1, "rate is out of range; use a number strictly between 0 and 1");

    using std::numbers::ln2;
    const auto n = static_cast<double>(items);
    const double textbook_m = std::ceil(-n * std::log(rate) / (ln2 * ln2));
    const double k = std::max(1.0, std::round(textbook_m / n * ln2));
    require(k <= max_k, "rate is so small that k would pass 256; use a larger rate");
    const double m = least_sufficient_m(textbook_m, k, n, rate);
    require(m <= max_m, "items is too large: m would pass 2^36; use fewer items or a larger rate");

    Size size = exact(static_cast<std::uint64_t>(m), static_cast<std::uint64_t>(k));
    size.hash_bits_needed_ = static_cast<unsigned>(std::ceil(std::log2(n / (rate / 20))));
    return size;
  }

  std::uint64_t m() const { return m_; }
  unsigned k() const { return k_; }

  // Keys with equal hashes look alike in any table, so a promised rate needs a hash this wide.
  // It is 0 for an exact size, which promises nothing.
  unsigned hash_bits_needed() const { return hash_bits_needed_; }

  friend bool operator==(const Size& a, const Size& b) { return a.m_ == b.m_ && a.k_ == b.k_; }

 private:
  Size(std::uint64_t m, unsigned k) : m_{m}, k_{k} {}

  static void require(bool condition, const char* complaint) {
    if (!condition) throw std::invalid_argument{complaint};
  }

  // The textbook formula is a limit for large n, and too hopeful for a handful of items. This
  // bound on the rate holds at every size. The search gives up just past max_m.
  static double least_sufficient_m(double low, double k, double n, double rate) {
    const auto suffices = [&](double m) {
      const double share_nonzero = m == 1 ? 1 : 1 - std::exp(-k * (n + 0.5) / (m - 1));
      return std::pow(share_nonzero, k) <= 1.2 * rate;
    };
    return detail::least_that(suffices, low, max_m + 1);
  }

  std::uint64_t m_;
  unsigned k_;
  unsigned hash_bits_needed_ = 0;
};

}  // namespace cbf
