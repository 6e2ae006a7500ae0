// The vectors for every hash are in traces/extended/positions-*.

#include <gmock/gmock.h>
#include <murmurhash.h>

#include <algorithm>
#include <random>
#include <set>
#include <string>

#include "cbf/cbf.hpp"

namespace cbf {
namespace {

TEST(Murmur3, AgreesWithLibmurmurhash) {
  std::mt19937 random{3};
  for (std::size_t round = 0; round < 5000; ++round) {
    std::string key(round % 70, '\0');
    std::ranges::generate(key, [&] { return static_cast<char>(random()); });
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    lmmh_x86_32(key.data(), key.size(), 0, &a);
    lmmh_x86_32(key.data(), key.size(), 0x9747b28c, &b);
    ASSERT_THAT(Murmur3{}(key), testing::FieldsAre(a, b)) << key.size();
  }
}

TEST(Positions, TheLessonsSumIsExactAtEverySize) {
  std::mt19937_64 random{4};
  constexpr std::uint64_t top = 0xffffffff;
  for (int round = 0; round < 20'000; ++round) {
    const std::uint64_t m =
        round % 50 == 0 ? top + 1 - round % 3 : 1 + (random() >> (32 + round % 32));
    const std::uint64_t a = round % 7 == 0 ? top : random() & top;
    const std::uint64_t b = round % 11 == 0 ? top : random() & top;
    const StartAndStep hash{static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b)};
    std::uint64_t i = 0;
    for (const std::uint64_t position : Positions<Murmur3>{hash, Size::exact(m, 9)}) {
      ASSERT_EQ(position, (a + i++ * b) % m) << m;
    }
    ASSERT_EQ(i, 9);
  }
}

TEST(Positions, AStepOfZeroRepeatsOnePositionInTheLessonOnly) {
  const Size size = Size::exact(39, 28);
  const auto spread = [](const auto& positions) {
    const auto list = positions.to_vector();
    return std::set(list.begin(), list.end()).size();
  };
  EXPECT_EQ(spread(Positions<Murmur3>{{5, 39}, size}), 1);
  for (const std::uint64_t hash : {0ULL, 1ULL, 39ULL, 1ULL << 32, 1ULL << 63, ~0ULL}) {
    EXPECT_GT(spread(Positions<Xxh3>{hash, size}), 12) << hash;
    EXPECT_GT(spread(Positions<Xxh128>{{hash, hash}, size}), 12) << hash;
  }
}

TEST(Positions, ReachTheWholeOfATablePast32Bits) {
  const Size size = Size::optimal(536'870'912, 0.001);
  ASSERT_GT(size.m(), std::uint64_t{1} << 32);
  std::array<int, 10> tenths{};
  for (int key = 0; key < 10'000; ++key) {
    for (const std::uint64_t position : Positions<Xxh3>{Xxh3{}(std::to_string(key)), size}) {
      ++tenths.at(position * 10 / size.m());
    }
  }
  EXPECT_THAT(tenths, testing::Each(testing::Gt(9500)));  // of 10,000, as k is 10
}

}  // namespace
}  // namespace cbf
