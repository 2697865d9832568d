// A value in a JSON file that knows its location in the file, so that every error can say so.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "common/math/vector.h"

namespace rb {

class JsonValue {
public:
    // Comments are allowed; a repeated key is not. `origin` names the text in errors.
    static JsonValue parse(const std::string& text, const std::string& origin);

    // Throws "origin: objects[2].radius: problem".
    [[noreturn]] void fail(const std::string& problem) const;

    void allow_only(const std::vector<std::string>& keys) const;
    std::optional<JsonValue> find(const std::string& key) const;
    JsonValue operator[](const std::string& key) const;  // a key that must be there
    std::map<std::string, JsonValue> members() const;
    std::vector<JsonValue> elements() const;

    std::string text() const;
    std::string one_of(const std::vector<std::string>& choices) const;
    bool boolean() const;
    double number() const;
    int whole_number(int least, int most) const;
    float positive() const;
    float positive_or(const std::string& key, float default_value) const;  // of a member
    float not_negative() const;
    glm::dvec3 three_numbers() const;
    glm::dvec3 one_or_three_numbers() const;
    glm::dvec3 lengths() const;  // one or three, above 0
    Rgb color() const;           // one number is a grey

    // What the chosen word stands for.
    template <class Value>
    Value one_of(const std::map<std::string, Value>& choices) const {
        const auto chosen = choices.find(text());
        if (chosen != choices.end()) return chosen->second;
        std::vector<std::string> words;
        words.reserve(choices.size());
        for (const auto& [word, value] : choices) {
            words.push_back(word);
        }
        fail_as_unknown(words);
    }

private:
    JsonValue(std::shared_ptr<const nlohmann::json> value, std::string origin, std::string path);

    JsonValue child(const nlohmann::json& value, const std::string& step) const;
    [[noreturn]] void fail_as_unknown(const std::vector<std::string>& choices) const;
    void expect(bool holds, const std::string& what) const;

    std::shared_ptr<const nlohmann::json> value_;
    std::string origin_;
    std::string path_;
};

}  // namespace rb
