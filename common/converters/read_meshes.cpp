// read_meshes FORMAT: decodes the model on standard input with assimp, and writes its meshes to
// standard output. common/scene/readers/decoded_mesh.cpp reads them.
//
// A mesh is a row of arrays, each of which starts with its length: the number of corners of each
// face, the vertex at each corner, and then the vertices' positions, normals, 2 sets of texture
// coordinates and 8 sets of colours. An attribute has four floats for each vertex, or none.
#include <array>
#include <cstdint>
#include <iostream>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

namespace {

using Value = std::array<float, 4>;

Value value_of(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z, 0};
}

Value value_of(const aiColor4D& color) {
    return {color.r, color.g, color.b, color.a};
}

template <class Element>
void write_array(const std::vector<Element>& array) {
    const std::uint64_t length = array.size();
    std::cout.write(reinterpret_cast<const char*>(&length), sizeof length);
    std::cout.write(reinterpret_cast<const char*>(array.data()), length * sizeof(Element));
}

template <class Vector>
void write_attribute(const Vector* attribute, const std::vector<unsigned>& vertices) {
    std::vector<Value> values(attribute != nullptr ? vertices.size() : 0);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = value_of(attribute[vertices[i]]);
    }
    write_array(values);
}

// Many meshes may share one long list of vertices, so each keeps only those that its faces use.
void write_mesh(const aiMesh& mesh) {
    constexpr int unused = -1;
    std::vector<int> new_indices(mesh.mNumVertices, unused);
    std::vector<unsigned> vertices;
    std::vector<int> face_sizes;
    std::vector<int> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.HasFaces() ? mesh.mNumFaces : 0)) {
        face_sizes.push_back(static_cast<int>(face.mNumIndices));
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (!mesh.HasPositions() || index >= mesh.mNumVertices) {
                throw std::runtime_error("a face uses a vertex that the file does not have");
            }
            if (new_indices[index] == unused) {
                new_indices[index] = static_cast<int>(vertices.size());
                vertices.push_back(index);
            }
            corners.push_back(new_indices[index]);
        }
    }
    write_array(face_sizes);
    write_array(corners);
    write_attribute(mesh.mVertices, vertices);
    write_attribute(mesh.mNormals, vertices);
    for (const aiVector3D* uvs : std::span(mesh.mTextureCoords).first<2>()) {
        write_attribute(uvs, vertices);
    }
    for (const aiColor4D* colors : std::span(mesh.mColors).first<8>()) {
        write_attribute(colors, vertices);
    }
}

void convert(const char* format) {
    std::ostringstream input;
    input << std::cin.rdbuf();
    const std::string bytes = std::move(input).str();

    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, format);
    if (scene == nullptr) {
        throw std::runtime_error(std::string("assimp cannot read it: ") +
                                 importer.GetErrorString());
    }
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        write_mesh(*mesh);
    }
    if (!std::cout.flush()) throw std::runtime_error("there is no room for its meshes");
}

}  // namespace

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    try {
        if (argc != 2) throw std::runtime_error("usage: read_meshes glb|ply|stl <MODEL >MESHES");
        convert(argv[1]);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
