  for (const std::size_t position : positions) {
    if (counters.get(position) < max_count) {
      counters.set(position, counters.get(position) + 1);
    }
  }
  return "OK";
