#include <gmock/gmock.h>

#include <cmath>
#include <stdexcept>

#include "cbf/cbf.hpp"

namespace cbf {
namespace {

auto is_refused_for(const char* argument) {
  return testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(argument));
}

TEST(Size, FollowsTheProtocolsTable) {
  EXPECT_EQ(Size::optimal(1000, 0.01), Size::exact(9586, 7));
  EXPECT_EQ(Size::optimal(1, 0.01), Size::exact(15, 7));
  EXPECT_EQ(Size::optimal(10, 1e-9), Size::exact(450, 30));
  EXPECT_EQ(Size::optimal(3, 0.99), Size::exact(1, 1));
}

TEST(Size, NamesTheArgumentThatIsOutOfRange) {
  constexpr std::uint64_t largest = std::uint64_t{1} << 36;
  EXPECT_EQ(Size::exact(largest, 256).m(), largest);
  EXPECT_THAT([] { Size::exact(0, 1); }, is_refused_for("m is"));
  EXPECT_THAT([] { Size::exact(largest + 1, 1); }, is_refused_for("m is"));
  EXPECT_THAT([] { Size::exact(1, 0); }, is_refused_for("k is"));
  EXPECT_THAT([] { Size::exact(1, 257); }, is_refused_for("k is"));
  EXPECT_THAT([] { Size::optimal(0, 0.01); }, is_refused_for("items is"));
  EXPECT_THAT([] { Size::optimal(UINT64_MAX, 0.01); }, is_refused_for("items is"));
  for (const double rate : {0.0, 1.0, 2.0, -0.5, std::nan(""), 1e-100}) {
    EXPECT_THAT([=] { Size::optimal(10, rate); }, is_refused_for("rate is")) << rate;
  }
}

template <class Hash>
auto making(Size size) {
  return [size] { Filter<4, Hash>{size}.clear(); };
}

TEST(Size, ARateThatTheHashCannotDeliverNamesOneThatCan) {
  EXPECT_THAT(making<Murmur3>(Size::optimal(10, 0.5)), is_refused_for("xxh3"));
  EXPECT_THAT(making<Xxh3>(Size::optimal(10, 1e-18)), is_refused_for("xxh128"));
  EXPECT_THAT(making<Xxh128>(Size::optimal(10, 1e-40)), is_refused_for("no hash"));
  // 2^32 * 1e-6 / 20 is 214.7.
  EXPECT_NO_THROW(making<Crc32>(Size::optimal(214, 1e-6))());
  EXPECT_THAT(making<Crc32>(Size::optimal(215, 1e-6)), is_refused_for("xxh3"));
}

TEST(Size, ANarrowHashStopsAt32Bits) {
  const Size size = Size::exact((std::uint64_t{1} << 32) + 1, 1);
  EXPECT_THAT(making<Murmur3>(size), is_refused_for("m is"));
  EXPECT_THAT(making<Xxh32>(size), is_refused_for("m is"));
}

}  // namespace
}  // namespace cbf
