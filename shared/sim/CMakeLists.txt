seeker_library(seeker_sim PUBLIC tsl::robin_map fmt::fmt)
