// Text in the forms that editors save it in.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace seeker {

inline std::string repeated(std::string_view text, int count) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

struct SavedForm {
    std::string name;
    std::string bytes;
};

/// Every encoding with every line end. `latin1` has "\n" for line ends.
inline std::vector<SavedForm> savedForms(std::string_view latin1) {
    std::vector<SavedForm> forms;
    for (const std::string_view lineEnd : {"\n", "\r\n", "\r"}) {
        std::string narrow;
        for (const char letter : latin1) narrow += letter == '\n' ? lineEnd : std::string_view{&letter, 1};
        std::string utf8;
        std::string little;
        std::string big;
        for (const char letter : narrow) {
            const unsigned code = static_cast<unsigned char>(letter);
            if (code >= 0x80) utf8 += static_cast<char>(0xC0U | code >> 6U);
            utf8 += code >= 0x80 ? static_cast<char>(code & 0xBFU) : letter;
            little += {letter, '\0'};
            big += {'\0', letter};
        }
        forms.insert(forms.end(), {{"Latin-1", narrow},
                                   {"UTF-8", utf8},
                                   {"marked UTF-8", "\xEF\xBB\xBF" + utf8},
                                   {"UTF-16LE", little},
                                   {"marked UTF-16LE", "\xFF\xFE" + little},
                                   {"UTF-16BE", big},
                                   {"marked UTF-16BE", "\xFE\xFF" + big}});
    }
    return forms;
}

}  // namespace seeker
