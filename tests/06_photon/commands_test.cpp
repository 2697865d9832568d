// The lab's flags and `compare`, as a user runs them.
#include "tests/support/commands.h"

#include "common/system/text.h"
#include "tests/support/answers.h"

namespace rb {
namespace {

const LabProgram lab{"06_photon", "67x41"};
const std::string brief = " --photons 20000 --passes 2";

TEST_CASE("bad input is refused in one line, and nothing is written", "[commands]") {
    const Sandbox sandbox;
    sandbox.write("dark.json", R"({"objects": [{"type": "sphere"}]})");
    sandbox.write("emissive.json", R"({"materials": {"m": {"emission": 1}},
        "objects": [{"type": "sdf", "shape": {"type": "sphere"}, "material": "m"}]})");
    using Case = std::pair<std::string, std::string>;
    const auto [flags, message] = GENERATE(
        Case{"dark.json", "the scene has no light"}, Case{"--radius 0", "a number above 0"},
        Case{"furnace --radius 1e-9", "too small for floats"}, Case{"--photons 0", "from 1 to"},
        Case{"--photons 1e6", "a whole number"},
        Case{"furnace --photons 2000000000", "do not fit in memory"},
        Case{"furnace --photons 2000000000 --backend cpu", "more --passes"},
        Case{"--method progresive", "did you mean 'progressive'"},
        Case{"--nearest 129", "from 4 to 128"},
        Case{"knot", "lights[0].range: a photon does not fade"},
        Case{"hall", "all but photon mapping"},
        Case{"emissive.json", "objects[0].material: this lab cannot send photons"},
        Case{"cornell_glass:absent.obj", "absent.obj"}, Case{"furnace:a.obj", "furnace has none"});
    lab.check_refusal(flags, message, sandbox);
}

TEST_CASE("the tasks agree with the reference, also when some are skipped", "[commands]") {
    const std::string flags = GENERATE(
        "pool --seed 3", "cornell_mirror --method classic --average plain --room 0",
        "cornell_metal --method bidirectional --radius 0.05",
        "trio --lookup kdtree --radius 0.2 --show radius",
        "cornell_metal --method bidirectional --lookup kdtree --max-depth 4",
        "pearls --method path", "cornell_glass --bvh fast", "cornell_mirror --show emitted",
        "cornell_mirror --show photons", "cornell_fan --show cells --radius 0.07",
        "cornell_metal --method bidirectional --gather challenge", "sculpture --show boxes",
        "trio --show depth", "cornell_mirror --skip 1,2,3,4,7",
        "cornell_metal --method bidirectional --lookup kdtree --skip 4,5,6");
    lab.check_agreement(flags + brief, "30,33");
}

TEST_CASE("compare allows other photons, but not more light", "[commands][slow]") {
    const Sandbox sandbox;
    const std::string command = "compare cornell_mirror --radius 0.06 --skip 2,3,4,7" + brief;
    write_answer(
        sandbox, "6.1",
        {{"random_pair(key, 0), random_pair(key, 2)", "random_pair(key, 2), random_pair(key, 0)"}});
    CHECK(contains(lab(sandbox, command).output, "agrees within noise"));
    write_answer(sandbox, "6.1",
                 {{"emission.watts / expected_beams", "1.3F * emission.watts / expected_beams"}});
    CHECK(lab(sandbox, command + " --size 200x200").exit_code == 1);
}

TEST_CASE("a photon takes 48 bytes, and more passes take no more", "[commands]") {
    const nlohmann::json few = lab.counters_of("cornell_mirror --photons 5000 --passes 1");
    const nlohmann::json many = lab.counters_of("cornell_mirror --photons 5000 --passes 64");
    CHECK(few["photon_bytes"] == 48);
    CHECK(many["store_bytes"] == few["store_bytes"]);
    CHECK(many["second_tries"] == 0);
    CHECK(many["largest_last_radius"] < many["radius"]);
    CHECK(lab.counters_of("cornell_mirror --room 10 --repeat 1" + brief)["second_tries"] == 1);
}

TEST_CASE("the default radius follows the scene, but not a vast floor", "[commands]") {
    CHECK(std::abs(lab.counters_of("cornell" + brief)["radius"].get<double>() - 960.0 / 200) <
          0.05);
    CHECK(lab.counters_of("marbles" + brief)["radius"] < 0.1);
    CHECK_FALSE(contains(lab({}, "run marbles" + brief).output, "warning"));
}

TEST_CASE("each task's own commands need no later task", "[commands][slow]") {
    lab.check_commands_of_tasks("--photons 3000 --passes 1");
}

}  // namespace
}  // namespace rb
