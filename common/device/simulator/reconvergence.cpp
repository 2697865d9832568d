#include "common/device/simulator/reconvergence.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "common/device/simulator/analysis.h"

namespace rb::simulator {
namespace {

using Graph = std::vector<std::vector<int>>;

// The numbers of the loops around an instruction, from the outside in, and then its own number.
// Compared like words in a dictionary, these keep a loop together, and before all that follows it.
using Position = std::vector<int>;

Graph successors_in(const Code& code) {
    Graph successors(code.size());
    for (int at = 0; at < std::ssize(code); ++at) {
        add_successors(code, at, successors[at]);
    }
    return successors;
}

Graph reversed(const Graph& successors) {
    Graph predecessors(successors.size());
    for (int at = 0; at < std::ssize(successors); ++at) {
        for (const int next : successors[at]) {
            predecessors[next].push_back(at);
        }
    }
    return predecessors;
}

// In reverse postorder, each step leads to a higher number, except those that go round a loop.
// An instruction that cannot be reached gets 0.
std::vector<int> numbers_in_reverse_postorder(Graph unvisited) {
    std::vector<int> numbers(unvisited.size());
    std::vector<bool> is_seen(unvisited.size());
    int number = unvisited.size();
    for (std::vector<int> path{0}; !path.empty();) {
        is_seen[path.back()] = true;
        std::vector<int>& ahead = unvisited[path.back()];
        if (ahead.empty()) {
            numbers[path.back()] = number--;
            path.pop_back();
            continue;
        }
        if (!is_seen[ahead.back()]) path.push_back(ahead.back());
        ahead.pop_back();
    }
    return numbers;
}

// The instructions that lead back to `header` without going further back than it.
std::set<int> loop_of(int header, const Graph& predecessors, const std::vector<int>& numbers) {
    std::set<int> loop;
    for (std::vector<int> waiting{header}; !waiting.empty();) {
        const int at = waiting.back();
        waiting.pop_back();
        std::ranges::copy_if(predecessors[at], std::back_inserter(waiting), [&](int before) {
            return numbers[before] >= numbers[header] && loop.insert(before).second;
        });
    }
    return loop;
}

std::vector<Position> positions_in(const Graph& successors, const std::vector<int>& numbers) {
    const Graph predecessors = reversed(successors);
    std::vector<Position> positions(successors.size());
    for (int header = 0; header < std::ssize(positions); ++header) {
        if (numbers[header] == 0) continue;
        for (const int at : loop_of(header, predecessors, numbers)) {
            positions[at].push_back(numbers[header]);
        }
    }
    for (int at = 0; at < std::ssize(positions); ++at) {
        std::ranges::sort(positions[at]);
        positions[at].push_back(numbers[at]);
    }
    return positions;
}

}  // namespace

void rank_steps(Code& code) {
    const Graph successors = successors_in(code);
    const std::vector<int> numbers = numbers_in_reverse_postorder(successors);
    const std::vector<Position> positions = positions_in(successors, numbers);

    std::map<Position, std::vector<int*>> ranks_at;
    for (int at = 0; at < std::ssize(code); ++at) {
        for (const int next : successors[at]) {
            Position position = positions[next];
            // Lanes that go round a loop wait at its end, until the others have finished this round.
            if (numbers[next] <= numbers[at]) position.back() = std::numeric_limits<int>::max();
            if (next == at + 1) ranks_at[position].push_back(&code[at].rank_of_next);
            if (next == code[at].target) ranks_at[position].push_back(&code[at].rank_of_target);
        }
    }
    for (int rank = 1; const auto& [position, ranks] : ranks_at) {
        for (int* const one : ranks) {
            *one = rank;
        }
        ++rank;
    }
}

}  // namespace rb::simulator
