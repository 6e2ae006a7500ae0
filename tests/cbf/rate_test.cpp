#include <gtest/gtest.h>

#include <cstring>

#include "cbf/cbf.hpp"
#include "cbf/measured_rate.hpp"

namespace cbf {
namespace {

template <class Filter>
void expect_the_promised_rate(double rate) {
  for (const Keys keys : {Keys::sequential, Keys::random}) {
    for (const std::uint64_t items : {1, 3, 10, 30, 1000, 100'000}) {
      EXPECT_LE(rate_over_target<Filter>(items, rate, keys, 500), 1.25) << items << ' ' << rate;
    }
  }
}

template <class... Hashes>
void expect_the_promised_rate_of_each() {
  (expect_the_promised_rate<Filter<4, Hashes>>(0.01), ...);
  (expect_the_promised_rate<BlockedFilter<4, Hashes>>(0.01), ...);
}

TEST(PromisedRate, HoldsFromOneItemUpwardsWithEveryHash) {
  expect_the_promised_rate_of_each<Xxh3, Xxh128, Xxh64, Xxh32, Crc64, Crc32>();
}

TEST(PromisedRate, HoldsInBlocksOfEveryShape) {
  for (const double rate : {0.5, 0.25, 0.1, 0.03, 0.001}) {
    expect_the_promised_rate<BlockedFilter<4>>(rate);
    expect_the_promised_rate<BlockedFilter<8>>(rate);
  }
}

TEST(PromisedRate, IsMetByAMillionItemsWithNoSpaceToSpare) {
  EXPECT_NEAR(rate_over_target<Filter<>>(1'000'000, 0.01, Keys::sequential, 2000), 1, 0.1);
  EXPECT_NEAR(rate_over_target<BlockedFilter<>>(1'000'000, 0.01, Keys::sequential, 2000), 1, 0.1);
}

// With plain double hashing, two keys here would often share their whole list.
TEST(PromisedRate, HoldsForTinyTablesWithLongLists) {
  EXPECT_EQ(rate_over_target<Filter<>>(10, 1e-9, Keys::sequential, 1e-4), 0);
  Filter<> filter{Size::exact(39, 28)};
  filter.add(0);
  for (int key = 1; key < 100'000; ++key) ASSERT_FALSE(filter.may_contain(key)) << key;
}

// As std::hash is for integers.
struct Unmixed {
  std::uint64_t operator()(std::string_view key) const {
    std::uint64_t number = 0;
    std::memcpy(&number, key.data(), std::min(key.size(), sizeof number));
    return number;
  }
};

TEST(PromisedRate, HoldsInBlocksWhenTheHashMixesNothing) {
  for (const std::uint64_t stride : {1ULL, 8ULL, 1000ULL, 4096ULL, 1ULL << 32, 1ULL << 44}) {
    BlockedFilter<4, Unmixed> filter{50'000, 0.01};
    for (std::uint64_t i = 0; i < 50'000; ++i) filter.add(i * stride);
    int hits = 0;
    for (std::uint64_t i = 50'000; i < 150'000; ++i) hits += filter.may_contain(i * stride) ? 1 : 0;
    EXPECT_LE(hits, 1250) << stride;
  }
}

}  // namespace
}  // namespace cbf
