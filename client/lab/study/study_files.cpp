#include "client/lab/study/study_files.hpp"

#include <algorithm>

#include "shared/content/names.hpp"
#include "shared/program/csv.hpp"

namespace seeker {
namespace {

void addEstimate(CsvRow& row, const std::optional<Estimate>& estimate) {
    const std::optional<Interval> interval = estimate ? estimate->interval : std::nullopt;
    row.add(estimate ? Figure{estimate->value} : std::nullopt,
            interval ? Figure{interval->low} : std::nullopt, interval ? Figure{interval->high} : std::nullopt,
            estimate ? estimate->runs : 0);
}

std::string conditionLines(const CsvRow& start, const Cohort& cohort, std::size_t condition) {
    std::string lines;
    for (const TrialFigure& figure : trialFigures()) {
        CsvRow row = start;
        addEstimate(row.add(figure.name), cohort.estimate(condition, figure.name));
        addEstimate(row, cohort.difference(condition, figure.name));
        lines += row.line();
    }
    return lines;
}

}  // namespace

std::string studySummaryCsv(const std::vector<Cohort>& cohorts) {
    std::set<std::string> keys;
    for (const Cohort& cohort : cohorts) {
        for (const auto& [key, value] : cohort.design().conditions.front()) keys.insert(key);
    }
    std::string text =
        csvLine("study", "run", keys, "figure", "mean", "ci95_low", "ci95_high", "participants", "difference",
                "difference_ci95_low", "difference_ci95_high", "pairs");
    for (std::size_t study = 0; study < cohorts.size(); ++study) {
        std::size_t condition = 0;
        for (Enrolment::Condition settings : cohorts[study].design().conditions) {
            CsvRow start;
            start.add(study + 1, condition + 1);
            for (const std::string& key : keys) start.add(settings[key]);
            text += conditionLines(start, cohorts[study], condition++);
        }
    }
    return text;
}

std::string allTrialsCsv(const std::vector<Cohort>& cohorts) {
    std::vector<std::string> columns;
    for (const Cohort& cohort : cohorts) {
        for (const Participant& participant : cohort.participants) {
            for (const std::string& heading : participant.data.table.columns) {
                const std::string column = lowerCase(heading);
                if (column != "participant" && std::ranges::count(columns, column) == 0)
                    columns.push_back(column);
            }
        }
    }
    std::string text = csvLine("study", "participant", columns);
    for (std::size_t study = 0; study < cohorts.size(); ++study) {
        for (const Participant& participant : cohorts[study].participants) {
            const CsvTable& table = participant.data.table;
            for (const CsvTable::Row& row : table.rows) {
                CsvRow cells;
                // A spreadsheet may have made 7 of 007.
                cells.add(study + 1, participant.data.enrolment.participant);
                for (const std::string& column : columns) cells.add(table.cell(row, column));
                text += cells.line();
            }
        }
    }
    return text;
}

}  // namespace seeker
