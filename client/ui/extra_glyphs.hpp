#pragma once

#include <imgui.h>

#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace seeker {

/// The characters that panels have been asked for and the built-in font lacks. ImGui draws only what its
/// atlas was built with, and all of Chinese would not fit.
class ExtraGlyphs {
public:
    static constexpr std::size_t most = 2048;

    void want(std::string_view text);
    /// True if fonts have been found for more of them, so that the atlas must be built again.
    [[nodiscard]] bool findMore();
    /// Into the font that was added last.
    void merge(ImFontAtlas& atlas, float sizePx) const;

private:
    struct Source {
        std::string_view file;
        /// Pairs of first and last, and then 0.
        std::vector<ImWchar> ranges{0};
    };

    std::set<char32_t> asked_;
    std::set<char32_t> waiting_;
    std::map<const char*, Source> sources_;
};

}  // namespace seeker
