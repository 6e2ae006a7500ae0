// The interpreter's yardstick: what a good student would write, knowing the usual advice.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

namespace {

std::uint32_t rotl(std::uint32_t x, int r) { return x << r | x >> (32 - r); }

std::uint32_t murmur3(std::string_view key, std::uint32_t h) {
  std::size_t at = 0;
  for (std::uint32_t word = 0; at + 4 <= key.size(); at += 4) {
    std::memcpy(&word, key.data() + at, 4);
    h = rotl(h ^ rotl(word * 0xcc9e2d51, 15) * 0x1b873593, 13) * 5 + 0xe6546b64;
  }
  std::uint32_t tail = 0;
  for (std::size_t i = key.size(); i > at; --i) {
    tail = tail << 8 | static_cast<unsigned char>(key[i - 1]);
  }
  h ^= rotl(tail * 0xcc9e2d51, 15) * 0x1b873593 ^ static_cast<std::uint32_t>(key.size());
  h = (h ^ h >> 16) * 0x85ebca6b;
  h = (h ^ h >> 13) * 0xc2b2ae35;
  return h ^ h >> 16;
}

class Filter {
 public:
  void init(std::uint64_t m, unsigned k) {
    m_ = m;
    k_ = k;
    bytes_.assign((m + 1) / 2, 0);
  }

  void hash(std::string_view key) {
    a_ = murmur3(key, 0);
    b_ = murmur3(key, 0x9747b28c);
  }

  void add() {
    for (unsigned i = 0; i < k_; ++i) {
      const std::uint64_t p = position(i);
      if (get(p) < 15) bytes_[p / 2] += 1 << (p % 2 * 4);
    }
  }

  bool remove() {
    if (!check()) return false;
    for (unsigned i = 0; i < k_; ++i) {
      const std::uint64_t p = position(i);
      if (get(p) > 0 && get(p) < 15) bytes_[p / 2] -= 1 << (p % 2 * 4);
    }
    return true;
  }

  bool check() const {
    for (unsigned i = 0; i < k_; ++i) {
      if (get(position(i)) == 0) return false;
    }
    return true;
  }

  int count() const {
    int smallest = 15;
    for (unsigned i = 0; i < k_; ++i) smallest = std::min(smallest, get(position(i)));
    return smallest;
  }

  void dump(std::string& digits) const {
    digits.resize(m_);
    for (std::uint64_t p = 0; p < m_; ++p) digits[p] = "0123456789abcdef"[get(p)];
  }

 private:
  std::uint64_t position(unsigned i) const { return (a_ + i * b_) % m_; }
  int get(std::uint64_t p) const { return bytes_[p / 2] >> (p % 2 * 4) & 15; }

  std::vector<std::uint8_t> bytes_;
  std::uint64_t m_ = 1, a_ = 0, b_ = 0;
  unsigned k_ = 0;
};

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  Filter filter;
  std::string line;
  std::string digits;
  while (std::getline(std::cin, line)) {
    if (!line.empty() && line.back() == '\r') line.pop_back();
    const std::string_view text = line;
    const std::size_t space = text.find(' ');
    const std::string_view word = text.substr(0, space);
    if (word == "INIT") {
      char* rest = nullptr;
      const std::uint64_t m = std::strtoull(line.c_str() + space, &rest, 10);
      filter.init(m, std::strtoul(rest, nullptr, 10));
      std::cout << "OK\n";
    } else if (word == "DUMP") {
      filter.dump(digits);
      std::cout << digits << '\n';
    } else {
      filter.hash(text.substr(space + 1));
      if (word == "ADD") {
        filter.add();
        std::cout << "OK\n";
      } else if (word == "REMOVE") {
        std::cout << (filter.remove() ? "OK\n" : "WAS_ABSENT\n");
      } else if (word == "CHECK") {
        std::cout << (filter.check() ? "MAYBE\n" : "NO\n");
      } else {
        std::cout << filter.count() << '\n';
      }
    }
  }
}
