#pragma once

#include <gtest/gtest.h>

#include <string>

namespace seeker {

inline testing::AssertionResult says(const std::string& text, const std::string& words) {
    const bool isFound = text.find(words) != std::string::npos;
    return testing::AssertionResult{isFound} << "looked for '" << words << "' in: " << text;
}

}  // namespace seeker
