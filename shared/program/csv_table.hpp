// Reads back a CSV file of ours, which may since have been through a spreadsheet.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seeker {

struct CsvTable {
    struct Row {
        /// One for each column.
        std::vector<std::string> cells;
        /// Where it began in its file.
        int line = 0;
    };

    std::vector<std::string> columns;
    std::vector<Row> rows;

    /// Whatever the letter case of its heading.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view column) const;
    /// Empty where there is no such column.
    [[nodiscard]] std::string cell(const Row& row, std::string_view column) const;
    /// A column that is missing is added.
    void set(std::size_t row, const std::string& column, std::string text);
    /// With commas, as CsvRow writes it.
    [[nodiscard]] std::string text() const;
};

inline constexpr std::size_t maxCsvColumns = 1000;
inline constexpr std::size_t maxCsvRows = 1000;

/// The heading's first comma, semicolon or tab is what parts the cells. With the last two, a decimal comma
/// becomes a point. Empty rows are left out. Throws InputError.
[[nodiscard]] CsvTable readCsvFile(const std::filesystem::path& file);

}  // namespace seeker
