// What the statements of MTL files mean, as the common exporters write them.
#include "common/image/image_file.h"
#include "common/scene/readers/find_file.h"
#include "common/scene/readers/obj_file.h"
#include "tests/support/catch.h"
#include "tests/support/sandbox.h"
#include "tests/support/warnings.h"

namespace rb {
namespace {

struct Reading : MaterialSource {
    std::string warnings;
};

// The material, in a model that also has an ordinary one unless it is `alone`.
Reading read(const std::string& statements, bool alone = false) {
    const Sandbox sandbox;
    const std::string grey = encode_png(filled_image({1, 1}, Rgb(0.58F)));
    sandbox.write("a.png", grey);
    sandbox.write("2 my - map.png", grey);
    sandbox.write("blue.png", encode_png(filled_image({1, 1}, Rgb(0.214F, 0.214F, 1))));
    sandbox.write("a.mtl", "NewMtl m\n" + statements + '\n');
    const fs::path model =
        sandbox.write("a.obj", std::string("MTLLIB a.mtl\nv 0 0 0\nv 1 0 0\nV 0 1 0\n") +
                                   (alone ? "" : "f 3 2 1\n") + "UseMtl m\nF 1 2 3\n");
    Reading reading;
    const Warnings warnings;
    const std::string error = input_error_of(
        [&] { reading = {read_obj(model, ModelMaterials::read).materials.back(), ""}; });
    reading.warnings = warnings.text.str() + error;
    return reading;
}

bool is_near(vec3 a, vec3 b) {
    return distance(a, b) < 1e-3F;
}

TEST_CASE("an image is at full brightness unless its factor is given", "[mtl]") {
    for (const char* factor : {"", "Kd 0 0 0\nKe 0 0 0\nd 0\n", "kd 1\nKE 1\n"}) {
        const Reading lamp =
            read(std::string(factor) + "map_KD a.png\nMap_Ke a.png\nmap_d blue.png");
        CHECK(lamp.material.color == Rgb(1));
        CHECK(lamp.material.emission == Rgb(1));
        CHECK(lamp.details.alpha == 1);
        CHECK(lamp.details.alpha_mode == AlphaMode::blend);
        CHECK(lamp.images.at(Map::alpha).channel == Channel::alpha_or_grey);
        CHECK(lamp.images.size() == 3);
    }
    CHECK(read("Kd 0.5\nmap_Kd a.png").material.color == Rgb(0.5F));
    CHECK(read("map_Ke lost.png").material.emission == Rgb(0));
    CHECK(read("map_Kd a.png\nmap_d a.png").images.at(Map::alpha).channel == Channel::alpha);
}

TEST_CASE("an image's options are read, wherever they stand", "[mtl]") {
    const auto image = [](const std::string& rest) {
        return read("map_Pr " + rest).images.at(Map::roughness);
    };
    const auto moved = [&](const std::string& rest) {
        return image(rest).mapping.transform * vec3(1);
    };
    CHECK(moved("-s 3 4 1 -o 0.5 -0,25 0 a.png") == vec2(3.5F, 3.75F));
    CHECK(moved("-S 3 -o 1 a.png") == vec2(4, 1));
    CHECK(moved("-blendu off -mm 0 1 -new 1 on -type sphere a.png -s 2 2") == vec2(2));
    CHECK(image("-clamp on a.png").mapping.wrap_v == Wrap::clamp);
    CHECK(image("-clamp off a.png").mapping == Mapping{});
    CHECK(image("-imfchan b a.png").channel == Channel::blue);
    CHECK(image("-s 1 1 1 2 my - map.png").path.filename() == "2 my - map.png");
    CHECK(read("norm -bm 0.5 a.png").details.normal_scale == 0.5F);
}

TEST_CASE("a colour may be XYZ, and what cannot be read is named", "[mtl]") {
    CHECK(is_near(read("Kd xyz 0.4124 0.2126 0.0193").material.color, {1, 0, 0}));
    const Reading spectral = read("Kd spectral red.rfl 1");
    CHECK(spectral.material.color == Material{}.color);
    CHECK(contains(spectral.warnings, "a.mtl:2: spectral"));
    CHECK(contains(read("\nKd 1 x 1").warnings, "a.mtl:3: 'x' is not"));
    CHECK(contains(read("Kd xyz").warnings, "needs 3 numbers"));
    CHECK(read("d nan").details.alpha == 1);
}

TEST_CASE("d and Tr make a surface transparent, but never twice or a whole model", "[mtl]") {
    CHECK(read("Tr 0.75").details.alpha == 0.25F);
    CHECK(read("d 1\nTr 1").details.alpha_mode == AlphaMode::opaque);
    CHECK(read("d -halo 0.25").details.alpha == 0.5F);
    CHECK(read("d 0").details.alpha == 0);
    const Reading ghost = read("Tr 1", /*alone=*/true);
    CHECK(ghost.details.alpha_mode == AlphaMode::opaque);
    CHECK(contains(ghost.warnings, "invisible"));

    const Reading window = read("Kd 0.7 0.9 1\nKs 0.5\nNs 900\nNi 1.45\nd 0.1\nillum 9");
    CHECK(window.material.type == MaterialType::glossy);
    CHECK(window.details.alpha == 0.1F);
    CHECK(read("d 0.1\nillum 7").details.alpha_mode == AlphaMode::opaque);
}

TEST_CASE("Tf tints glass if it has a colour, and leaves what is opaque alone", "[mtl]") {
    const Reading green = read("Kd 0 0 0\nTf 0.2 0.9 0.3\nNi 1.4\nillum 7");
    CHECK(green.material.type == MaterialType::pbr);
    CHECK(green.material.color == Rgb(0.2F, 0.9F, 0.3F));
    CHECK((green.material.roughness == 0 && green.material.ior == 1.4F));
    CHECK((green.details.transmission == 1 && green.details.metallic == 0));
    CHECK(read("Tf 0.2 0.9 0.3\nd 0.5\nillum 4").details.is_thin);

    const Material clear = read("Kd 0.01\nKs 0.3\nTf 0.1 0.1 0.1\nillum 7").material;
    CHECK((clear.type == MaterialType::glass && clear.color == Rgb(1)));
    CHECK(read("Tf 1 1 1\nillum 4").material.type == MaterialType::diffuse);
    CHECK(read("Ns 10\nTf 1 1 1\nPr 0.5\nillum 2").details.transmission == 0);
    CHECK(read("Kd 0.8\nillum 2\nPr 0\nPm 0\nTf 1 1 1").details.transmission == 1);  // Blender's
}

TEST_CASE("Blender's metals are metals, and classic mirrors stay mirrors", "[mtl]") {
    const Reading gold = read("Ns 250\nKa 1 1 1\nKd 0.9 0.6 0.1\nKs 0.5\nNi 1.5\nillum 3");
    CHECK(gold.material.type == MaterialType::pbr);
    CHECK(gold.material.color == Rgb(0.9F, 0.6F, 0.1F));
    CHECK((gold.material.roughness == 0.25F && gold.details.metallic == 1));
    CHECK(read("Ns 250\nKa 0.25\nKd 0.2\nKs 0.5\nNi 1.5\nillum 3").details.metallic == 0.25F);
    for (const char* illum : {"3", "5"}) {
        const Material mirror =
            read(std::string("Kd 0.01\nKs 0.95\nNs 1000\nillum ") + illum).material;
        CHECK((mirror.type == MaterialType::mirror && mirror.color == Rgb(0.95F)));
    }
}

TEST_CASE("the statements of the PBR extension make a metallic-roughness material", "[mtl]") {
    const Reading gold = read("Kd 0.9 0.6 0.1\nKs 0.5\nillum 2\nPr 0.5\nPm 1");
    CHECK(gold.material.type == MaterialType::pbr);
    CHECK((gold.material.roughness == 0.25F && gold.details.metallic == 1));
    const Reading mapped = read("map_Pr a.png\nmap_Pm a.png");
    CHECK((mapped.material.roughness == 1 && mapped.details.metallic == 1));
    CHECK(mapped.images.at(Map::metallic).channel == Channel::blue);

    CHECK(read("map_Bump -bm 2 blue.png").details.normal_scale == 2);
    for (const char* heights : {"bump a.png", "bump lost.png"}) {
        const Reading plain = read(heights);
        CHECK((plain.images.empty() && plain.warnings.empty()));
    }
}

TEST_CASE("many names in the wrong case are all found, and so is a new file", "[mtl]") {
    constexpr int count = 300;
    const Sandbox sandbox;
    const fs::path first = sandbox.write("Maps/Wood0.png", "");
    for (int i = 1; i < count; ++i) {
        fs::create_hard_link(first, sandbox / ("Maps/Wood" + std::to_string(i) + ".png"));
    }
    int found = 0;
    for (int i = 0; i <= count; ++i) {
        found += is_file(find_file(sandbox / "", "MAPS\\WOOD" + std::to_string(i) + ".PNG"));
    }
    CHECK(found == count);

    const fs::path late = sandbox.write("Maps/Late.png", "");
    CHECK(find_file(sandbox / "", "maps/late.png") == late);
}

}  // namespace
}  // namespace rb
