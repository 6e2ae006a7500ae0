// A row of small counters, packed with no gaps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "cbf/fast/memory.hpp"

namespace cbf {

// With 4 bits, counter 2i is the low half of byte i and counter 2i + 1 is the high half.
template <unsigned Bits>
class Counters {
  static_assert(Bits == 4 || Bits == 8, "a counter is 4 or 8 bits wide");

 public:
  static constexpr unsigned max = (1U << Bits) - 1;
  static constexpr unsigned per_byte = 8 / Bits;

  static constexpr std::uint64_t bytes_for(std::uint64_t size) {
    return (size + per_byte - 1) / per_byte;
  }

  // All 0. Throws std::bad_alloc if they do not fit in memory.
  explicit Counters(std::uint64_t size) : memory_{bytes_for(size)}, size_{size} {}

  std::uint64_t size() const { return size_; }
  std::span<std::byte> bytes() { return memory_.bytes(); }
  std::span<const std::byte> bytes() const { return memory_.bytes(); }

  // Every index must be below size().
  unsigned operator[](std::uint64_t index) const {
    return extract(bytes()[index / per_byte], shift_of(index));
  }
  void set(std::uint64_t index, unsigned value) {
    const unsigned change = (value & max) - (*this)[index];
    std::byte& byte = bytes()[index / per_byte];
    byte = std::byte(std::to_integer<unsigned>(byte) + (change << shift_of(index)));
  }

  // Each sum stops at the maximum. The sizes must be equal.
  Counters& operator+=(const Counters& other) {
    std::ranges::transform(bytes(), other.bytes(), bytes().begin(), [](std::byte a, std::byte b) {
      unsigned sums = 0;
      for (unsigned shift = 0; shift < 8; shift += Bits) {
        sums |= std::min(extract(a, shift) + extract(b, shift), max) << shift;
      }
      return std::byte(sums);
    });
    return *this;
  }

  void clear() { std::ranges::fill(bytes(), std::byte{}); }

  // How many counters hold `value`.
  std::uint64_t count(unsigned value) const {
    std::uint64_t total = 0;
    for (std::span rest = bytes().first(size_ / per_byte); !rest.empty();) {
      // A subtotal that fits in a byte lets the compiler add many counters at once.
      const std::span stretch = rest.first(std::min<std::size_t>(rest.size(), 112));
      std::uint8_t subtotal = 0;
      for (const std::byte byte : stretch) {
        for (unsigned slot = 0; slot < per_byte; ++slot) {
          subtotal += extract(byte, shift_of(slot)) == value;
        }
      }
      total += subtotal;
      rest = rest.subspan(stretch.size());
    }
    return total + (size_ % per_byte != 0 && (*this)[size_ - 1] == value);
  }

  friend bool operator==(const Counters&, const Counters&) = default;

 private:
  static unsigned shift_of(std::uint64_t index) { return index * Bits % 8; }
  static unsigned extract(std::byte byte, unsigned shift) {
    return std::to_integer<unsigned>(byte) >> shift & max;
  }

  fast::Memory memory_;
  std::uint64_t size_;
};

}  // namespace cbf
