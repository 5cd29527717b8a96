#include "shared/platform/text_conversion.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

namespace seeker {

Conversion convertToUtf8(std::string_view bytes, Encoding encoding) {
    constexpr std::array names{"UTF-16LE", "UTF-16BE", "CP1252"};
    const char* const name = names.at(static_cast<std::size_t>(encoding));
    constexpr std::size_t mostGrowth = 3;  // Windows-1252 has the euro sign in one byte.
    Conversion result{std::string(mostGrowth * bytes.size(), '\0')};
    iconv_t converter = iconv_open("UTF-8", name);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw std::system_error(errno, std::generic_category(), std::string{"iconv lacks "} + name);
    }
    char* from = const_cast<char*>(bytes.data());
    std::size_t bytesLeft = bytes.size();
    char* to = result.utf8.data();
    std::size_t roomLeft = result.utf8.size();
    if (iconv(converter, &from, &bytesLeft, &to, &roomLeft) == SIZE_MAX) result.fault = std::errc{errno};
    iconv_close(converter);
    result.utf8.resize(result.utf8.size() - roomLeft);
    return result;
}

}  // namespace seeker
