  if (check(counters, positions) == "NO") {
    return "WAS_ABSENT";
  }
  for (const std::size_t position : positions) {
    const int value = counters.get(position);
    if (value > 0 && value < max_count) {
      counters.set(position, value - 1);
    }
  }
  return "OK";
