// In which order each participant meets the conditions. People learn and tire, so no condition may come
// earlier than the others, or follow a given one more often.
#pragma once

#include <string_view>
#include <vector>

namespace seeker {

/// The rows of Williams's balanced Latin square: as many as conditions, or twice that for an odd number.
[[nodiscard]] std::size_t orderCount(std::size_t conditions);

/// Whether its row comes from a number in it. Only such ids take the rows in turn.
[[nodiscard]] bool isNumbered(std::string_view participant);

/// Each trial's condition, from 0. The id's last number picks the first row, and each repeat takes the next.
[[nodiscard]] std::vector<std::size_t> trialOrder(std::string_view participant, std::size_t conditions,
                                                  int repeats);

}  // namespace seeker
