#include "client/lab/study/trial_order.hpp"

namespace seeker {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

std::size_t firstRowOf(std::string_view participant, std::size_t rows) {
    std::size_t row = 0;
    if (!isNumbered(participant)) {
        for (const char letter : participant) row += static_cast<unsigned char>(letter);
        return row % rows;
    }
    const std::string_view head = participant.substr(0, participant.find_last_of(decimalDigits) + 1);
    for (const char digit : head.substr(head.find_last_not_of(decimalDigits) + 1))
        row = (row * 10 + static_cast<std::size_t>(digit - '0')) % rows;
    return (row + rows - 1) % rows;
}

/// The first row is 0, 1, n-1, 2, n-2 and so on. Each next one adds 1, and rows past the nth run backwards.
std::size_t conditionAt(std::size_t row, std::size_t place, std::size_t conditions) {
    if (row >= conditions) place = conditions - 1 - place;
    return (row + (place % 2 == 1 ? (place + 1) / 2 : conditions - place / 2)) % conditions;
}

}  // namespace

std::size_t orderCount(std::size_t conditions) {
    return conditions % 2 == 0 || conditions == 1 ? conditions : 2 * conditions;
}

bool isNumbered(std::string_view participant) {
    return participant.find_first_of(decimalDigits) != std::string_view::npos;
}

std::vector<std::size_t> trialOrder(std::string_view participant, std::size_t conditions, int repeats) {
    const std::size_t rows = orderCount(conditions);
    std::vector<std::size_t> order;
    for (std::size_t row = firstRowOf(participant, rows); repeats-- > 0; row = (row + 1) % rows) {
        for (std::size_t place = 0; place < conditions; ++place)
            order.push_back(conditionAt(row, place, conditions));
    }
    return order;
}

}  // namespace seeker
