#include "client/view/typefaces.hpp"

#include <spdlog/spdlog.h>
#include <stb_truetype.h>

#include <algorithm>
#include <fstream>
#include <future>
#include <list>
#include <sstream>

#include "client/view/font.hpp"
#include "shared/platform/desktop/system_fonts.hpp"

namespace seeker {
namespace {

/// It must not be moved, since the tables point into the file.
class ParsedFont {
public:
    explicit ParsedFont(std::string file) : file_(std::move(file)) {
        constexpr std::size_t leastBytes = 1024;
        const auto* bytes = static_cast<const unsigned char*>(static_cast<const void*>(file_.data()));
        // Of a collection, the first, as with SFML and ImGui.
        const int offset = file_.size() < leastBytes ? -1 : stbtt_GetFontOffsetForIndex(bytes, 0);
        isSound_ = offset >= 0 && stbtt_InitFont(&info_, bytes, offset) != 0;
    }
    ParsedFont(const ParsedFont&) = delete;
    ParsedFont& operator=(const ParsedFont&) = delete;
    ~ParsedFont() = default;

    [[nodiscard]] bool has(char32_t character) const {
        return isSound_ && stbtt_FindGlyphIndex(&info_, static_cast<int>(character)) != 0;
    }

    [[nodiscard]] Typeface measure(char32_t character) const {
        int advance = 0;
        stbtt_GetCodepointHMetrics(&info_, static_cast<int>(character), &advance, nullptr);
        return {file_, static_cast<float>(advance) * stbtt_ScaleForMappingEmToPixels(&info_, 1)};
    }

private:
    std::string file_;
    stbtt_fontinfo info_{};
    bool isSound_ = false;
};

std::list<ParsedFont> readSystemFonts() {
    std::list<ParsedFont> fonts;
    std::vector<std::filesystem::path> files;
    try {
        files = eastAsianFontFiles();
    } catch (const std::exception& error) {
        // Another player's name must not end the game.
        spdlog::warn("the system's fonts could not be searched: {}", error.what());
    }
    for (auto file = files.begin(); file != files.end(); ++file) {
        if (std::find(files.begin(), file, *file) != file) continue;
        std::ostringstream bytes;
        bytes << std::ifstream{*file, std::ios::binary}.rdbuf();
        fonts.emplace_back(std::move(bytes).str());
    }
    return fonts;
}

}  // namespace

Typeface typefaceFor(char32_t character) {
    static const ParsedFont builtIn{std::string{fontBytes()}};
    if (character < U' ' || builtIn.has(character)) return builtIn.measure(character);
    static const std::shared_future<std::list<ParsedFont>> system =
        std::async(std::launch::async, readSystemFonts);
    if (system.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
        for (const ParsedFont& font : system.get()) {
            if (font.has(character)) return font.measure(character);
        }
    }
    return builtIn.measure(character);
}

}  // namespace seeker
