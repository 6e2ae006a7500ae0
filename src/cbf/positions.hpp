// From a key's hash to its list of k positions. Stored transcripts and saved filters depend on
// every line here.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "cbf/key.hpp"
#include "cbf/size.hpp"

namespace cbf {

// A hash returns an unsigned integer of 32 or 64 bits, or one of these two.
struct Digest128 {
  std::uint64_t low, high;
};
struct StartAndStep {
  std::uint32_t a, b;
};

constexpr Digest128 widened(Digest128 digest) { return digest; }
constexpr Digest128 widened(std::uint64_t digest) { return {digest, 0}; }
constexpr Digest128 widened(StartAndStep digest) { return {digest.a, digest.b}; }

namespace detail {

template <class Hash>
constexpr bool is_stepped = std::same_as<DigestOf<Hash>, StartAndStep>;

// The lesson's way: position i is (a + i * b) mod m. Adding each step saves k divisions.
class SteppedWalk {
 public:
  SteppedWalk() = default;
  SteppedWalk(StartAndStep hash, std::uint64_t m)
      : at_{modulo(hash.a, m)}, step_{modulo(hash.b, m)}, m_{m} {}

  std::uint64_t position() const { return at_; }
  void advance() {
    at_ += step_;
    at_ = at_ < m_ ? at_ : at_ - m_;
  }

 private:
  static std::uint64_t modulo(std::uint64_t x, std::uint64_t m) { return x < m ? x : x % m; }

  std::uint64_t at_, step_, m_;
};

// From Steele and Vigna's tables of spectrally good multipliers.
inline constexpr std::uint64_t multiplier = 0xf1357aea2e62a9c5;

// A number below `range`, from the state's top bits, which are the best stirred.
constexpr std::uint64_t scaled(std::uint64_t state, std::uint64_t range) {
  return static_cast<std::uint64_t>(__uint128_t{state} * range >> 64);
}

// Every other hash. Stepping would repeat a position k times whenever the step is 0, so the
// state is multiplied afresh for each position.
class MixedWalk {
 public:
  MixedWalk() = default;
  MixedWalk(std::uint64_t hash, std::uint64_t m) : MixedWalk{widened(hash), m} {}
  // A state of 0 never moves. The XOR keeps it away from a CRC's common values, 0 and all ones.
  MixedWalk(Digest128 hash, std::uint64_t m)
      : state_{(hash.low ^ multiplier) * multiplier}, high_{hash.high}, m_{m} {
    state_ ^= state_ >> 32;  // breaks up the linear patterns of a CRC or a weak hash
    advance();
  }

  std::uint64_t position() const { return scaled(state_, m_); }
  void advance() { state_ = (state_ ^ high_) * multiplier; }

 private:
  std::uint64_t state_, high_, m_;
};

// A key's list is worked out as it is read, and is so small that a copy serves as its iterator.
// `Self` has operator* for the present position, and advance().
template <class Self>
class List {
 public:
  using value_type = std::uint64_t;
  using difference_type = std::ptrdiff_t;

  List() = default;
  explicit List(std::size_t size) : left_{size} {}

  std::size_t size() const { return left_; }
  std::vector<std::uint64_t> to_vector() const {
    std::vector<std::uint64_t> list;
    list.reserve(size());
    for (const std::uint64_t position : *this) list.push_back(position);
    return list;
  }

  Self begin() const { return static_cast<const Self&>(*this); }
  std::default_sentinel_t end() const { return {}; }
  Self& operator++() {
    --left_;
    static_cast<Self&>(*this).advance();
    return static_cast<Self&>(*this);
  }
  void operator++(int) { ++*this; }
  bool operator==(std::default_sentinel_t /*end*/) const { return left_ == 0; }

 private:
  std::size_t left_;
};

}  // namespace detail

// Returns `size`, or throws std::invalid_argument if Hash cannot serve it.
template <class Hash>
Size checked_for(Size size) {
  constexpr unsigned bits = detail::is_stepped<Hash> ? 32 : 8 * sizeof(DigestOf<Hash>);
  static_assert(bits >= 32, "a hash returns at least 32 bits");

  // Two numbers make too few different lists to promise any rate.
  const unsigned needed = size.hash_bits_needed();
  if (needed > (detail::is_stepped<Hash> ? 0 : bits)) {
    if (needed > 128) {
      throw std::invalid_argument{"no hash can deliver this rate; use a larger one"};
    }
    const std::string better = needed > 64 ? "xxh128" : "xxh3";
    throw std::invalid_argument{"this hash cannot deliver this rate; use hash=" + better};
  }
  if (bits < 64 && size.m() > std::uint64_t{1} << 32) {
    throw std::invalid_argument{
        "m is out of range for this hash; use 1 to 4294967296, or hash=xxh3"};
  }
  return size;
}

// A key's list in a plain filter. It may name a position more than once.
template <class Hash>
class Positions : public detail::List<Positions<Hash>> {
 public:
  Positions() = default;
  Positions(DigestOf<Hash> hash, Size size)
      : detail::List<Positions>{size.k()}, walk_{hash, size.m()} {}

  std::uint64_t operator*() const { return walk_.position(); }
  void advance() { walk_.advance(); }

 private:
  std::conditional_t<detail::is_stepped<Hash>, detail::SteppedWalk, detail::MixedWalk> walk_;
};

}  // namespace cbf
