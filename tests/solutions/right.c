/* A right solution in C, with scanf and one byte a counter. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t rotate(uint32_t word, int bits) { return word << bits | word >> (32 - bits); }

static uint64_t murmur(const char* key, uint32_t hash) {
  const size_t size = strlen(key);
  uint32_t word = 0;
  for (size_t i = 0; i < size; ++i) {
    word |= (uint32_t)(unsigned char)key[i] << (8 * (i % 4));
    if (i % 4 == 3 || i + 1 == size) hash ^= rotate(word * 0xcc9e2d51, 15) * 0x1b873593;
    if (i % 4 == 3) {
      hash = rotate(hash, 13) * 5 + 0xe6546b64;
      word = 0;
    }
  }
  hash ^= (uint32_t)size;
  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;
  return hash ^ hash >> 16;
}

static unsigned char* table;
static unsigned long m, k;

static void answer(const char* word, const char* key) {
  const uint64_t a = murmur(key, 0);
  const uint64_t b = murmur(key, 0x9747b28c);
  int least = 15;
  for (uint64_t i = 0; i < k; ++i) {
    unsigned char* counter = &table[(a + i * b) % m];
    if (*counter < least) least = *counter;
    if (strcmp(word, "ADD") == 0) *counter += *counter < 15;
  }
  for (uint64_t i = 0; i < k && least > 0 && strcmp(word, "REMOVE") == 0; ++i) {
    table[(a + i * b) % m] -= table[(a + i * b) % m] % 15 != 0;
  }
  if (strcmp(word, "ADD") == 0) puts("OK");
  if (strcmp(word, "REMOVE") == 0) puts(least > 0 ? "OK" : "WAS_ABSENT");
  if (strcmp(word, "CHECK") == 0) puts(least > 0 ? "MAYBE" : "NO");
  if (strcmp(word, "COUNT") == 0) printf("%d\n", least);
}

int main(void) {
  char word[16];
  static char key[1 << 20];
  while (scanf("%15s", word) == 1) {
    if (strcmp(word, "DUMP") == 0) {
      for (unsigned long i = 0; i < m; ++i) printf("%x", table[i]);
      puts("");
    } else if (strcmp(word, "INIT") == 0 && scanf("%lu %lu", &m, &k) == 2) {
      free(table);
      table = calloc(m, 1);
      puts("OK");
    } else if (scanf(" %1048575[^\n]", key) == 1) {
      answer(word, key);
    }
  }
  return 0;
}
