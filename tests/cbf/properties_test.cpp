// Seeded random histories on small, crowded tables.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "cbf/cbf.hpp"

namespace cbf {
namespace {

// The rules in closed form, over plain numbers.
struct NaiveFilter {
  using List = std::vector<std::uint64_t>;

  int least(const List& list) const {
    int value = max;
    for (const auto position : list) value = std::min(value, counters[position]);
    return value;
  }
  void change(const List& list, int direction) {
    const std::vector<int> before = counters;
    for (const auto position : list) {
      const auto times = static_cast<int>(std::ranges::count(list, position));
      if (before[position] < max) {
        counters[position] = std::clamp(before[position] + direction * times, 0, max);
      }
    }
  }

  int max;
  std::vector<int> counters;
};

template <class Filter>
class Properties : public testing::Test {
 protected:
  static constexpr int max = std::remove_cvref_t<decltype(std::declval<Filter>().counters())>::max;

  Filter crowded() {
    const std::uint64_t m = 1 + random() % 30;
    if constexpr (Filter::kind == Kind::blocked) {
      return {10 * m, 0.9 / static_cast<double>(1 + random() % 14)};
    } else {
      return Filter{Size::exact(m, 1 + random() % 14)};
    }
  }
  Filter large() {
    if constexpr (Filter::kind == Kind::blocked) {
      return {100'000, 0.01};
    } else {
      return Filter{Size::exact(1'000'000, 1 + random() % 30)};
    }
  }
  std::string key() { return "key" + std::to_string(random() % 6); }

  std::mt19937 random{2000};
};

using Filters =
    testing::Types<Filter<4, Murmur3>, Filter<8, Xxh128>, BlockedFilter<4>, BlockedFilter<8>>;
TYPED_TEST_SUITE(Properties, Filters, );

TYPED_TEST(Properties, EveryStepMatchesANaiveModel) {
  for (int table = 0; table < 100; ++table) {
    TypeParam filter = this->crowded();
    NaiveFilter model{this->max, std::vector<int>(filter.size().m())};
    for (int step = 0; step < 300; ++step) {
      const std::string key = this->key();
      const auto list = filter.positions(key).to_vector();
      ASSERT_EQ(filter.estimated_count(key), model.least(list));
      ASSERT_EQ(filter.may_contain(key), model.least(list) > 0);
      if (this->random() % 10 < 3U + table % 6) {
        filter.add(key);
        model.change(list, 1);
      } else {
        ASSERT_EQ(filter.remove(key), model.least(list) > 0);
        if (model.least(list) > 0) model.change(list, -1);
      }
      for (const auto position : list) {
        ASSERT_EQ(filter.counters()[position], model.counters[position]);
      }
    }
    for (std::size_t i = 0; i < model.counters.size(); ++i) {
      ASSERT_EQ(filter.counters()[i], model.counters[i]);
    }
  }
}

TYPED_TEST(Properties, HonestRemovalsLoseNothingAndCountIsAnUpperBound) {
  for (int table = 0; table < 100; ++table) {
    TypeParam filter = this->crowded();
    std::map<std::string, int> truth;
    for (int step = 0; step < 300; ++step) {
      const std::string key = this->key();
      if (truth[key] > 0 && this->random() % 2 == 0) {
        ASSERT_TRUE(filter.remove(key));
        --truth[key];
      } else {
        filter.add(key);
        ++truth[key];
      }
      for (const auto& [each, count] : truth) {
        ASSERT_TRUE(count == 0 || filter.may_contain(each));
        ASSERT_GE(filter.estimated_count(each), std::min(count, this->max));
      }
    }
  }
}

TYPED_TEST(Properties, ARefusedRemovalChangesNothing) {
  int refusals = 0;
  for (int table = 0; table < 1000; ++table) {
    TypeParam filter = this->crowded();
    filter.add(this->key());
    const TypeParam before = filter;
    if (filter.remove(this->key())) continue;
    ASSERT_EQ(filter, before);
    ++refusals;
  }
  EXPECT_GT(refusals, 100);
}

TYPED_TEST(Properties, AMergeIsAsIfBothSetsOfKeysWereAddedToOne) {
  for (int table = 0; table < 100; ++table) {
    TypeParam both = this->crowded();
    std::array halves{both, both};
    // From nearly empty to well past full.
    for (int step = 0; step < table * this->max / 8; ++step) {
      const std::string key = this->key();
      both.add(key);
      halves[this->random() % 2].add(key);
    }
    halves[0].merge(halves[1]);
    ASSERT_EQ(halves[0], both);
    halves[0].merge(both);
    both.merge(both);
    ASSERT_EQ(halves[0], both);
  }
}

TYPED_TEST(Properties, BatchesGiveTheResultsOfSingleCallsInOrder) {
  // Lengths on both sides of each stage of the prefetcher, and tables large enough to use it.
  for (const std::size_t length : {0, 1, 31, 32, 33, 64, 66, 1100}) {
    for (TypeParam single : {this->crowded(), this->large()}) {
      std::vector<std::string> keys(length);
      std::ranges::generate(keys, [&] { return this->key(); });
      const std::span half{keys.data(), length / 2};
      TypeParam batch = single;
      std::vector<unsigned> expected;
      std::vector<unsigned> actual;

      for (const auto& key : half) single.add(key);
      for (const auto& key : keys) expected.push_back(single.may_contain(key));
      for (const auto& key : keys) expected.push_back(single.estimated_count(key));
      for (const auto& key : keys) expected.push_back(single.remove(key));
      batch.add_each(half);
      batch.may_contain_each(keys, std::back_inserter(actual));
      batch.estimated_count_each(keys, std::back_inserter(actual));
      batch.remove_each(keys, std::back_inserter(actual));
      ASSERT_EQ(actual, expected);
      ASSERT_EQ(batch, single);
    }
  }
}

}  // namespace
}  // namespace cbf
