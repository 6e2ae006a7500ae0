// A counting Bloom filter. Your work is the three functions marked TODO; README.md has the task.

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <limits>
#include <new>
#include <sstream>
#include <string>
#include <vector>

// ---- The counters -------------------------------------------------------------------------

// The largest value that fits in 4 bits.
const int max_count = 15;

// A row of 4-bit counters, packed two to a byte. They all start at 0.
class Counters {
 public:
  explicit Counters(std::size_t size) : size_(size), bytes_((size + 1) / 2) {}

  std::size_t size() const { return size_; }

  int get(std::size_t position) const {
    return (bytes_.at(position / 2) >> shift(position)) & max_count;
  }

  // Only the low 4 bits of `value` fit: 16 is stored as 0, and -1 as 15.
  void set(std::size_t position, int value) {
    std::uint8_t& byte = bytes_.at(position / 2);
    const int neighbour = byte & ~(max_count << shift(position));
    byte = static_cast<std::uint8_t>(neighbour | ((value & max_count) << shift(position)));
  }

 private:
  // An even position is the low half of its byte, and an odd one is the high half.
  static int shift(std::size_t position) { return position % 2 == 0 ? 0 : 4; }

  std::size_t size_;
  std::vector<std::uint8_t> bytes_;
};

// A key's list of k positions. It may name a position more than once, and every entry acts.
using Positions = std::vector<std::size_t>;

// ---- The rules: each function returns its command's reply ------------------------------------

// CHECK: a counter at 0 proves that the key is absent. Nothing can prove that it is present.
std::string check(const Counters& counters, const Positions& positions) {
  for (const std::size_t position : positions) {
    if (counters.get(position) == 0) {
      return "NO";
    }
  }
  return "MAYBE";
}

// ADD: each entry raises its counter by 1, but never past max_count. The reply is "OK".
std::string add([[maybe_unused]] Counters& counters, [[maybe_unused]] const Positions& positions) {
  return "TODO";
}

// REMOVE: if any of the key's counters is 0, nothing changes and the reply is "WAS_ABSENT".
// Otherwise the reply is "OK", and each entry lowers its counter by 1, with two exceptions:
//   - a counter at max_count has lost track of its keys, so it stays there for good;
//   - a counter that a repeated position has just taken to 0 stays at 0.
std::string remove([[maybe_unused]] Counters& counters,
                   [[maybe_unused]] const Positions& positions) {
  return "TODO";
}

// COUNT: the reply is the smallest of the key's counters, in decimal (see std::to_string).
std::string count([[maybe_unused]] const Counters& counters,
                  [[maybe_unused]] const Positions& positions) {
  return "TODO";
}

// DUMP: every counter as one hex digit.
std::string dump(const Counters& counters) {
  std::string digits;
  for (std::size_t position = 0; position < counters.size(); ++position) {
    digits += "0123456789abcdef"[counters.get(position)];
  }
  return digits;
}

// ---- From a key to its positions (finished) ---------------------------------------------------

std::uint32_t rotate_left(std::uint32_t word, int bits) {
  return (word << bits) | (word >> (32 - bits));
}

// Austin Appleby's MurmurHash3_x86_32. It stirs the key in four bytes at a time.
std::uint32_t murmur3(const std::string& key, std::uint32_t seed) {
  std::uint32_t hash = seed;
  for (std::size_t start = 0; start < key.size(); start += 4) {
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < 4 && start + i < key.size(); ++i) {
      const std::uint32_t byte = static_cast<unsigned char>(key[start + i]);
      word |= byte << (8 * i);
    }
    hash ^= rotate_left(word * 0xcc9e2d51, 15) * 0x1b873593;
    if (start + 4 <= key.size()) {
      hash = rotate_left(hash, 13) * 5 + 0xe6546b64;
    }
  }
  hash ^= static_cast<std::uint32_t>(key.size());
  hash = (hash ^ (hash >> 16)) * 0x85ebca6b;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35;
  return hash ^ (hash >> 16);
}

// Position i is (a + i * b) mod m. The sum needs 64 bits: it must not wrap.
Positions positions_of(const std::string& key, std::size_t m, std::size_t k) {
  const std::uint64_t a = murmur3(key, 0);
  const std::uint64_t b = murmur3(key, 0x9747b28c);
  Positions positions;
  for (std::size_t i = 0; i < k; ++i) {
    positions.push_back((a + i * b) % m);
  }
  return positions;
}

// ---- Reading commands (finished) --------------------------------------------------------------

struct Filter {
  Counters counters{0};
  std::size_t k = 0;  // 0 until the first INIT
};

// What is wrong with a line, and how to put it right.
struct BadLine {
  std::string message;
};

std::string trim(const std::string& text) {
  const char* const blanks = " \t\r";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string::npos) {
    return "";
  }
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string upper_case(std::string word) {
  for (char& letter : word) {
    if (letter >= 'a' && letter <= 'z') {
      letter = static_cast<char>(letter - 'a' + 'A');
    }
  }
  return word;
}

Filter make_filter(const std::string& arguments) {
  std::istringstream numbers(arguments);
  std::int64_t m = 0;
  std::int64_t k = 0;
  if (!(numbers >> m >> k) || !numbers.eof() || m < 1 || m > 4294967296 || k < 1 || k > 256) {
    throw BadLine{"INIT takes m (1 to 4294967296) and k (1 to 256); write it as in INIT 10 2"};
  }
  return Filter{Counters(static_cast<std::size_t>(m)), static_cast<std::size_t>(k)};
}

std::string answer(Filter& filter, const std::string& line) {
  if (line.find('\0') != std::string::npos) {
    throw BadLine{"the file seems to be UTF-16; save it as UTF-8"};
  }
  const std::string word = upper_case(line.substr(0, line.find_first_of(" \t")));
  const std::string rest = trim(line.substr(word.size()));

  if (word == "INIT") {
    filter = make_filter(rest);
    return "OK";
  }
  if (filter.k == 0) {
    throw BadLine{"there is no table yet; start with INIT 10 2"};
  }
  if (word == "DUMP" && rest.empty()) {
    return dump(filter.counters);
  }
  if (!rest.empty()) {
    const Positions positions = positions_of(rest, filter.counters.size(), filter.k);
    if (word == "ADD") return add(filter.counters, positions);
    if (word == "REMOVE") return remove(filter.counters, positions);
    if (word == "CHECK") return check(filter.counters, positions);
    if (word == "COUNT") return count(filter.counters, positions);
  }
  throw BadLine{"not a command; write INIT m k, ADD key, REMOVE key, CHECK key, COUNT key or DUMP"};
}

int main() {
  std::ios::sync_with_stdio(false);
  Filter filter;
  int status = 0;
  std::string line;
  for (std::size_t number = 1; std::getline(std::cin, line); ++number) {
    // Some Windows editors start a file with a three-byte mark.
    const bool marked = number == 1 && line.compare(0, 3, "\xEF\xBB\xBF") == 0;
    line = trim(line.substr(marked ? 3 : 0));
    if (line.empty() || line[0] == '#') {
      continue;
    }
    try {
      std::cout << answer(filter, line) + '\n';
    } catch (const BadLine& bad) {
      std::cout << "ERR line " << number << ": " << bad.message << '\n';
      status = 1;
    } catch (const std::bad_alloc&) {
      std::cout << "ERR line " << number << ": not enough memory; use a smaller m\n";
      status = 1;
    }
  }
  return status;
}
