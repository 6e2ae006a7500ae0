  int smallest = max_count;
  for (const std::size_t position : positions) {
    if (counters.get(position) < smallest) {
      smallest = counters.get(position);
    }
  }
  return std::to_string(smallest);
