#include "client/ui/extra_glyphs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "client/view/text.hpp"
#include "client/view/typefaces.hpp"

namespace seeker {

void ExtraGlyphs::want(std::string_view text) {
    constexpr char32_t firstEastAsian = 0x1100;
    for (const char32_t character : fromUtf8(text)) {
        const bool mayBeExtra =
            character >= firstEastAsian && character <= std::numeric_limits<ImWchar>::max();
        if (mayBeExtra && asked_.size() < most && asked_.insert(character).second) waiting_.insert(character);
    }
}

bool ExtraGlyphs::findMore() {
    const char* const builtIn = typefaceFor(U' ').file.data();
    return std::erase_if(waiting_, [&](char32_t character) {
               const std::string_view file = typefaceFor(character).file;
               if (file.data() == builtIn) return false;
               std::vector<ImWchar>& ranges =
                   sources_.try_emplace(file.data(), Source{file}).first->second.ranges;
               ranges.insert(ranges.begin(), 2, static_cast<ImWchar>(character));
               return true;
           }) > 0;
}

void ExtraGlyphs::merge(ImFontAtlas& atlas, float sizePx) const {
    for (const auto& [bytes, source] : sources_) {
        ImFontConfig config;
        config.MergeMode = true;
        config.OversampleH = 1;
        config.PixelSnapH = true;
        // The atlas frees this copy.
        void* const file = IM_ALLOC(source.file.size());
        std::ranges::copy(source.file, static_cast<char*>(file));
        atlas.AddFontFromMemoryTTF(file, static_cast<int>(source.file.size()), std::round(sizePx), &config,
                                   source.ranges.data());
    }
}

}  // namespace seeker
