// A blocked filter's shape: where a key's counters lie, and how many blocks a rate needs.
// Saved filters depend on the positions here.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <tuple>

#include "cbf/hashes.hpp"
#include "cbf/positions.hpp"
#include "cbf/size.hpp"

namespace cbf {

// A block is one cache line: sixteen words of 32 bits. Lane i is word i together with word i + 8.
// A key takes one counter in each of k neighbouring lanes, so its positions all differ.
template <unsigned Bits>
class BlockPositions : public detail::List<BlockPositions<Bits>> {
 public:
  static constexpr unsigned lanes = 8;
  static constexpr unsigned per_block = 512 / Bits;

  // The counter of a block that four bits of a hash choose in a lane.
  static constexpr unsigned in_lane(unsigned lane, unsigned choice) {
    return (32 * (lane + choice / 8 * lanes) + choice % 8 * 4) / Bits;
  }

  BlockPositions() = default;
  // Every bit of `state` must be well stirred.
  BlockPositions(std::uint64_t state, Size size)
      : detail::List<BlockPositions>{size.k()},
        state_{state},
        block_{detail::scaled(state, size.m() / per_block)} {}

  std::uint64_t block() const { return block_; }
  std::uint32_t choices() const { return static_cast<std::uint32_t>(state_); }  // four bits a lane
  unsigned lane() const { return (state_ >> 32) % lanes; }

  std::uint64_t operator*() const {
    return block_ * per_block + in_lane(lane(), choices() >> 4 * lane() & 15);
  }
  void advance() { state_ += std::uint64_t{1} << 32; }

 private:
  std::uint64_t state_, block_;
};

namespace detail {

constexpr std::uint64_t folded(std::uint64_t number) {
  const __uint128_t product = __uint128_t{number} * multiplier;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

// Two folds spread even a hash that mixes nothing over all 64 bits. The default needs neither.
template <class Hash>
std::uint64_t stirred(Digest128 digest) {
  if constexpr (name_of<Hash>() == Xxh3::name) return digest.low;
  return folded(folded(digest.low) ^ digest.high);
}

// With j keys in its block, a stranger passes at the textbook rate, (1 - (1 - k / per_block)^j)^k.
// Multiplied out, each term of that has a simple mean over the binomial spread of j.
inline double blocked_rate(double items, double blocks, double per_block, unsigned k) {
  double rate = 0;
  double coefficient = 1;
  double untouched = 1;
  for (unsigned i = 1; i <= k; ++i) {
    coefficient *= -(k - i + 1.0) / i;
    untouched *= 1 - k / per_block;
    rate += coefficient * std::expm1(items * std::log1p((untouched - 1) / blocks));
  }
  return rate;
}

// The fewest blocks that give the rate, and the best k for them.
template <unsigned Bits>
Size blocked_size(std::uint64_t items, double rate) {
  constexpr unsigned per_block = BlockPositions<Bits>::per_block;
  constexpr std::uint64_t most_blocks = Size::max_m / per_block;
  // In a small filter, the luck of a few crowded blocks would otherwise decide the rate.
  const double n = static_cast<double>(items) + std::sqrt(items);

  std::tuple best{most_blocks + 1.0, 1.0, 0U};
  for (unsigned k = BlockPositions<Bits>::lanes; k >= 1; --k) {
    const auto rate_with = [&](double blocks) { return blocked_rate(n, blocks, per_block, k); };
    const auto suffice = [&](double blocks) { return rate_with(blocks) <= rate; };
    if (!suffice(std::get<0>(best))) continue;
    const double blocks = least_that(suffice, 1, std::get<0>(best));
    best = std::min(best, {blocks, rate_with(blocks), k});
  }
  const auto [blocks, best_rate, k] = best;
  if (blocks > most_blocks) {
    throw std::invalid_argument{
        "rate is too small for so many items in blocks: m would pass 2^36; use Filter"};
  }
  return Size::exact(static_cast<std::uint64_t>(blocks) * per_block, k);
}

}  // namespace detail
}  // namespace cbf
