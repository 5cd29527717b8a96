#pragma once

#include <algorithm>

#include "client/view/draw_list.hpp"

namespace seeker {

inline bool says(const DrawList& list, const std::string& text) {
    return std::ranges::count(list.labels(), text, &Label::text) > 0;
}

}  // namespace seeker
