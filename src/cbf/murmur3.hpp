// The lesson's hash: Austin Appleby's MurmurHash3_x86_32, under two seeds in one pass.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "cbf/positions.hpp"

namespace cbf {

class Murmur3 {
 public:
  static constexpr std::string_view name = "murmur3";

  StartAndStep operator()(std::string_view key) const {
    std::uint32_t a = 0;
    std::uint32_t b = 0x9747b28c;
    for (std::size_t at = 0; at + 4 <= key.size(); at += 4) {
      const std::uint32_t word = scramble(word_at(key.data() + at));
      a = stir(a ^ word);
      b = stir(b ^ word);
    }
    const std::uint32_t last = scramble(tail(key)) ^ static_cast<std::uint32_t>(key.size());
    return {avalanche(a ^ last), avalanche(b ^ last)};
  }

 private:
  static std::uint32_t byte(char c) { return static_cast<unsigned char>(c); }

  static std::uint32_t word_at(const char* p) {
    return byte(p[0]) | byte(p[1]) << 8 | byte(p[2]) << 16 | byte(p[3]) << 24;
  }

  // The 0 to 3 bytes after the last whole word.
  static std::uint32_t tail(std::string_view key) {
    if (key.size() >= 4) {
      // Rereading the last four bytes avoids a branch on the length, which is hard to predict.
      const std::uint64_t word = word_at(key.data() + key.size() - 4);
      return static_cast<std::uint32_t>(word >> (32 - 8 * (key.size() % 4)));
    }
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < key.size(); ++i) word |= byte(key[i]) << (8 * i);
    return word;
  }

  static std::uint32_t scramble(std::uint32_t word) {
    return std::rotl(word * 0xcc9e2d51, 15) * 0x1b873593;
  }

  static std::uint32_t stir(std::uint32_t h) { return std::rotl(h, 13) * 5 + 0xe6546b64; }

  static std::uint32_t avalanche(std::uint32_t h) {
    h = (h ^ h >> 16) * 0x85ebca6b;
    h = (h ^ h >> 13) * 0xc2b2ae35;
    return h ^ h >> 16;
  }
};

}  // namespace cbf
