// Converts between OpenEXR files and raw pixels, which are three floats each, row by row from the top.
//
//     convert_exr size FILE                     prints the width and the height
//     convert_exr read FILE                     prints the red, green and blue of each pixel
//     convert_exr write WIDTH HEIGHT NAME...    reads an image for every three channels' names, and
//                                               prints the file
#include <array>
#include <csignal>
#include <cstdint>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>

namespace {

using Pixel = std::array<float, 3>;

std::int64_t width_of(const Imath::Box2i& window) {
    return std::int64_t{window.max.x} - window.min.x + 1;
}

std::int64_t height_of(const Imath::Box2i& window) {
    return std::int64_t{window.max.y} - window.min.y + 1;
}

Imf::Slice slice_of(const Pixel* pixels, int channel, const Imath::Box2i& window) {
    return Imf::Slice::Make(Imf::FLOAT, &(*pixels)[channel], window, sizeof(Pixel));
}

std::string channel_names(const Imf::ChannelList& channels) {
    constexpr std::size_t long_enough = 100;
    std::string names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        if (names.size() > long_enough) return names + " and more";
        names += (names.empty() ? "" : ", ") + std::string(channel.name());
    }
    return names;
}

// Only this interface of the library turns luminance and chroma into colours. It works in halves.
void read_luminance_and_chroma(const std::string& path, std::vector<Pixel>& pixels) {
    Imf::RgbaInputFile file(path.c_str());
    const Imath::Box2i window = file.dataWindow();
    std::vector<Imf::Rgba> row(width_of(window));
    file.setFrameBuffer(row.data() - window.min.x, 1, 0);
    auto pixel = pixels.begin();
    for (int y = window.min.y; y <= window.max.y; ++y) {
        file.readPixels(y);
        for (const Imf::Rgba& color : row) {
            *pixel++ = {color.r, color.g, color.b};
        }
    }
}

std::vector<Pixel> read_pixels(const std::string& path) {
    Imf::InputFile file(path.c_str());
    const Imf::ChannelList& channels = file.header().channels();
    const auto has = [&](const char* name) { return channels.findChannel(name) != nullptr; };
    const bool has_color = has("R") || has("G") || has("B");
    if (!has_color && !has("Y")) {
        throw std::invalid_argument("it has no channel R, G, B or Y, only " +
                                    channel_names(channels));
    }
    const Imath::Box2i window = file.header().dataWindow();
    std::vector<Pixel> pixels(width_of(window) * height_of(window));
    if (!has_color && has("RY")) {
        read_luminance_and_chroma(path, pixels);
        return pixels;
    }
    Imf::FrameBuffer buffer;
    buffer.insert(has_color ? "R" : "Y", slice_of(pixels.data(), 0, window));
    buffer.insert("G", slice_of(pixels.data(), 1, window));
    buffer.insert("B", slice_of(pixels.data(), 2, window));
    file.setFrameBuffer(buffer);
    file.readPixels(window.min.y, window.max.y);
    if (!has_color) {
        for (Pixel& pixel : pixels) {
            pixel[1] = pixel[2] = pixel[0];
        }
    }
    return pixels;
}

void write_file(int width, int height, std::span<const std::string> names) {
    std::signal(SIGINT, SIG_IGN);  // Ctrl-C asks a lab to save its picture
    const std::size_t pixel_count = std::size_t{1} * width * height;
    std::vector<Pixel> pixels(pixel_count * (names.size() / 3));
    if (!std::cin.read(reinterpret_cast<char*>(pixels.data()), pixels.size() * sizeof(Pixel))) {
        throw std::invalid_argument("some of its pixels are missing");
    }
    Imf::Header header(width, height);  // with ZIP compression, which loses nothing
    Imf::FrameBuffer buffer;
    for (std::size_t i = 0; i < names.size(); ++i) {
        header.channels().insert(names[i], Imf::Channel(Imf::FLOAT));
        buffer.insert(names[i], slice_of(&pixels[i / 3 * pixel_count], i % 3, header.dataWindow()));
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);  // its destructor completes the stream
        file.setFrameBuffer(buffer);
        file.writePixels(height);
    }
    std::cout << stream.str();
}

void run(std::span<const std::string> words) {
    if (words.size() == 2 && words[0] == "size") {
        const Imath::Box2i window = Imf::InputFile(words[1].c_str()).header().dataWindow();
        std::cout << width_of(window) << ' ' << height_of(window);
    } else if (words.size() == 2 && words[0] == "read") {
        const std::vector<Pixel> pixels = read_pixels(words[1]);
        std::cout.write(reinterpret_cast<const char*>(pixels.data()),
                        pixels.size() * sizeof(Pixel));
    } else if (words.size() > 3 && words.size() % 3 == 0 && words[0] == "write") {
        write_file(std::stoi(words[1]), std::stoi(words[2]), words.subspan(3));
    } else {
        throw std::invalid_argument(
            "usage: convert_exr size FILE | read FILE | write WIDTH HEIGHT NAME...");
    }
    if (!std::cout.flush()) throw std::bad_alloc();  // the output is a file in memory
}

// The library's messages begin with the file's name, in quotes and as a sentence of its own.
std::string cause_in(const std::string& message) {
    const std::size_t end = message.rfind("\". ");
    return end == std::string::npos ? message : message.substr(end + 3);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        run(std::vector<std::string>(argv + 1, argv + argc));
        return 0;
    } catch (const std::invalid_argument& error) {
        std::cerr << error.what() << '\n';
    } catch (const std::bad_alloc&) {
        std::cerr << "it needs more memory than this machine has\n";
    } catch (const std::exception& error) {
        std::cerr << "it is cut short or damaged: " << cause_in(error.what()) << '\n';
    }
    return 1;
}
