#include "cbf/counters.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace cbf {
namespace {

TEST(Counters, ArePackedWithTheEvenOneInTheLowHalf) {
  Counters<4> counters{3};
  counters.set(0, 0x1);
  counters.set(1, 0xa);
  counters.set(2, 0xf);
  ASSERT_EQ(counters.bytes().size(), 2);
  EXPECT_EQ(counters.bytes()[0], std::byte{0xa1});
  EXPECT_EQ(counters.bytes()[1], std::byte{0x0f});
}

TEST(Counters, ABillionCostHalfABillionBytes) {
  EXPECT_EQ(Counters<4>{1'000'000'000}.bytes().size(), 500'000'000);
}

template <unsigned Bits>
void expect_like_plain_numbers(std::size_t size) {
  std::mt19937 random{1};
  Counters<Bits> counters{size};
  std::vector<unsigned> plain(size);
  for (int step = 0; step < 2000; ++step) {
    const std::size_t at = random() % size;
    const unsigned value = random() % 1000;
    counters.set(at, value);
    plain[at] = value % (1U << Bits);
    for (std::size_t i = 0; i < size; ++i) ASSERT_EQ(counters[i], plain[i]);
    ASSERT_EQ(counters.count(plain[at]), std::ranges::count(plain, plain[at]));
    ASSERT_EQ(counters.count(0), std::ranges::count(plain, 0U));
  }
}

TEST(Counters, NeighboursNeverDisturbEachOther) {
  for (const std::size_t size : {1, 2, 7, 601}) {
    expect_like_plain_numbers<4>(size);
    expect_like_plain_numbers<8>(size);
  }
}

}  // namespace
}  // namespace cbf
